"""Keys are exact names, so a pattern matches no tool."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_*": True})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
