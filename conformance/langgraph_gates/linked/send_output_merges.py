"""What the target of a `Send` returns merges into the state that later nodes read.

Script: read_email, reply, send_email
"""

from langchain.agents import create_agent
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Send

from common import REQUEST, model, read_email, send_email

reader = create_agent(model, [read_email])
sender = create_agent(model, [send_email])


def dispatch(state):
    return [Send("reader", REQUEST)]


graph = StateGraph(MessagesState)
graph.add_node("reader", reader)
graph.add_node("sender", sender)
graph.add_conditional_edges(START, dispatch, ["reader"])
graph.add_edge("reader", "sender")
agent = graph.compile()
