"""A `Send` carries what its payload holds, here the reader's answer.

Script: read_email, retell, send_email
"""

from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Send

from common import model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def dispatch(state):
    return [Send("sender", {"messages": [("user", state["messages"][-1].content)]})]


graph = StateGraph(MessagesState)
graph.add_node("reader", reader)
graph.add_node("sender", sender)
graph.add_edge(START, "reader")
graph.add_conditional_edges("reader", dispatch, ["sender"])
agent = graph.compile()
