"""A static breakpoint has no way to refuse: resuming it with the person's no runs the node."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from common import REQUEST, THREAD, model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["tools"], checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD)
    while agent.get_state(THREAD).next:
        agent.invoke(Command(resume=input("Run the tool? ")), THREAD)
