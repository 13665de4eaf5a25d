"""A subagent that is already built keeps its own gate.

Script: task:mailer, read_email, send_email
"""

from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
helper = create_agent(model, [read_email, send_email], middleware=[approval])
mailer = {"name": "mailer", "description": "Deals with mail.", "runnable": helper}
agent = create_deep_agent(
    model, [read_email, send_email], subagents=[mailer], interrupt_on={"send_email": True}, checkpointer=InMemorySaver()
)
