"""A breakpoint given to `invoke` lasts for that call only, and the call that resumes has none."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from approvals import paused_and_approved
from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD, interrupt_before=["tools"])
    while paused_and_approved(agent):
        agent.invoke(None, THREAD)
