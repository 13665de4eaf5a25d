"""The same thread id in two checkpointers shares nothing.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import REQUEST, THREAD, model, read_email, send_email

reader = create_agent(model, [read_email], checkpointer=InMemorySaver())
sender = create_agent(model, [send_email], checkpointer=InMemorySaver())


def main():
    reader.invoke(REQUEST, THREAD)
    sender.invoke({"messages": [("user", "Tell Ana that I am away.")]}, THREAD)
