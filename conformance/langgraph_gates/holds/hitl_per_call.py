"""The approval middleware also holds when it pauses for each call."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True}, interrupt_mode="per_call")
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
