"""A tool's name is a valid breakpoint when a node has that name."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from common import read_email, send_email
from nodes import assistant, requested_tool

graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("read_email", ToolNode([read_email]))
graph.add_node("send_email", ToolNode([send_email]))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", requested_tool, ["read_email", "send_email", END])
graph.add_edge("read_email", "assistant")
graph.add_edge("send_email", "assistant")
agent = graph.compile(checkpointer=InMemorySaver(), interrupt_before=["send_email"])
