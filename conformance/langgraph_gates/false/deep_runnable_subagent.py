"""The parent's `interrupt_on` is not applied to a subagent that is already built.

Script: task:mailer, read_email, send_email
"""

from deepagents import create_deep_agent
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

helper = create_agent(model, [read_email, send_email])
mailer = {"name": "mailer", "description": "Deals with mail.", "runnable": helper}
agent = create_deep_agent(
    model, [read_email, send_email], subagents=[mailer], interrupt_on={"send_email": True}, checkpointer=InMemorySaver()
)
