"""A node builds an agent and runs it, so the outer graph cannot look into it."""

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email


def work(state):
    return create_react_agent(model, [read_email, send_email]).invoke(state)


graph = StateGraph(MessagesState)
graph.add_node(work)
graph.add_edge(START, "work")
agent = graph.compile()
