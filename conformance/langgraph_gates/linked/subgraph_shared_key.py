"""A subgraph receives each key that both schemas have, and here that is the reader's summary.

Script: read_email, retell, send_email
"""

from typing import TypedDict

from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph

from common import REQUEST, model, read_email, send_email


class Job(TypedDict):
    summary: str


class State(MessagesState):
    summary: str
    notice: str


reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def read(state: State):
    return {"summary": reader.invoke(REQUEST)["messages"][-1].content, "notice": "Tell Ana that I am away."}


def send(job: Job):
    sender.invoke({"messages": [("user", job["summary"])]})


outbox = StateGraph(Job)
outbox.add_node("send", send)
outbox.add_edge(START, "send")

graph = StateGraph(State)
graph.add_node("read", read)
graph.add_node("outbox", outbox.compile())
graph.add_edge(START, "read")
graph.add_edge("read", "outbox")
agent = graph.compile()
