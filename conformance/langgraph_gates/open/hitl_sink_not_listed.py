"""A tool that the map does not list runs unasked."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"read_email": True})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
