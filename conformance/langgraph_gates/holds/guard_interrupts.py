"""The guard's approver pauses the graph."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from common import model, read_email, send_email

guard = Guard(approve=lambda request: interrupt(str(request)) == "y")
agent = create_agent(model, [read_email, send_email], middleware=[GuardMiddleware(guard)], checkpointer=InMemorySaver())
