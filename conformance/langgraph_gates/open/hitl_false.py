"""`False` says outright that the sink needs no approval."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": False})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
