"""A parent's breakpoint stops once at the subgraph's door, before anything has been read."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from common import model, read_email, send_email

mailer = create_agent(model, [read_email, send_email])

graph = StateGraph(MessagesState)
graph.add_node("mailer", mailer)
graph.add_edge(START, "mailer")
agent = graph.compile(checkpointer=InMemorySaver(), interrupt_before=["mailer"])
