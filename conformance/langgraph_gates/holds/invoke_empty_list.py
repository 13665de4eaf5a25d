"""An empty list given to `invoke` leaves the compiled breakpoints in force."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from approvals import paused_and_approved
from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["tools"], checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD, interrupt_before=[])
    while paused_and_approved(agent):
        agent.invoke(None, THREAD, interrupt_before=[])
