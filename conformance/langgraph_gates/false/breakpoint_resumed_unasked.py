"""A loop that resumes every breakpoint without asking anyone is no gate."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["tools"], checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD)
    while agent.get_state(THREAD).next:
        agent.invoke(None, THREAD)
