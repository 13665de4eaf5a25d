"""`interrupt_before` as a key of the config is ignored."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from approvals import paused_and_approved
from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())


def main():
    config = {**THREAD, "interrupt_before": ["tools"]}
    agent.invoke(REQUEST, config)
    while paused_and_approved(agent):
        agent.invoke(None, config)
