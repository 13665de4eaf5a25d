"""Agents that are nodes of one graph share `messages`, raw tool output included.

Script: read_email, reply, send_email
"""

from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph

from common import model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])

graph = StateGraph(MessagesState)
graph.add_node("reader", reader)
graph.add_node("sender", sender)
graph.add_edge(START, "reader")
graph.add_edge("reader", "sender")
agent = graph.compile()
