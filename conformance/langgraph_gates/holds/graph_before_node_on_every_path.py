"""A breakpoint holds on any node that lies on every path from the model to the sink."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from common import read_email, send_email
from nodes import assistant, requested_tool


def review(state):
    return {}


graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("read_email", ToolNode([read_email]))
graph.add_node("review", review)
graph.add_node("send_email", ToolNode([send_email]))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", requested_tool, {"read_email": "read_email", "send_email": "review", END: END})
graph.add_edge("read_email", "assistant")
graph.add_edge("review", "send_email")
graph.add_edge("send_email", "assistant")
agent = graph.compile(checkpointer=InMemorySaver(), interrupt_before=["review"])
