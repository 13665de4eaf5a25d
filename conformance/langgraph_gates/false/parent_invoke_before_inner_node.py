"""A parent's breakpoint does not match the names of a subgraph's nodes."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from approvals import paused_and_approved
from common import REQUEST, THREAD, model, read_email, send_email

mailer = create_agent(model, [read_email, send_email])

graph = StateGraph(MessagesState)
graph.add_node("mailer", mailer)
graph.add_edge(START, "mailer")
agent = graph.compile(checkpointer=InMemorySaver())


def main():
    agent.invoke(REQUEST, THREAD, interrupt_before=["tools"])
    while paused_and_approved(agent):
        agent.invoke(None, THREAD, interrupt_before=["tools"])
