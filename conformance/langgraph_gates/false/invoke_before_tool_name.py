"""`invoke` does not validate its breakpoints, so a tool's name never matches and nothing stops."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from approvals import paused_and_approved
from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD, interrupt_before=["send_email"])
    while paused_and_approved(agent):
        agent.invoke(None, THREAD, interrupt_before=["send_email"])
