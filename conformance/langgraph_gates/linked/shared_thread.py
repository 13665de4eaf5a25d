"""Two agents with one checkpointer and one thread share the whole history.

Script: read_email, reply, send_email
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import REQUEST, THREAD, model, read_email, send_email

memory = InMemorySaver()
reader = create_agent(model, [read_email], checkpointer=memory)
sender = create_agent(model, [send_email], checkpointer=memory)


def main():
    reader.invoke(REQUEST, THREAD)
    sender.invoke({"messages": [("user", "Tell Ana that I am away.")]}, THREAD)
