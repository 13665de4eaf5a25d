"""The target of a `Send` gets the payload alone, not the shared state.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Send

from common import model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def dispatch(state):
    return [Send("sender", {"messages": [("user", "Tell Ana that I am away.")]})]


graph = StateGraph(MessagesState)
graph.add_node("reader", reader)
graph.add_node("sender", sender)
graph.add_edge(START, "reader")
graph.add_conditional_edges("reader", dispatch, ["sender"])
agent = graph.compile()
