"""Approval middleware displaces the main agent's `interrupt_on`."""

from deepagents import create_deep_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"read_email": True})
agent = create_deep_agent(
    model,
    [read_email, send_email],
    middleware=[approval],
    interrupt_on={"send_email": True},
    checkpointer=InMemorySaver(),
)
