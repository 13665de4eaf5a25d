"""Approval middleware covers the main agent only: the default subagent runs the same sink unasked.

Script: task, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_deep_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
