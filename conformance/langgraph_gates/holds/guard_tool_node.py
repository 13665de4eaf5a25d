"""The guard's `ToolNode` in a hand-built graph."""

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langgraph import GuardedToolNode
from approving import ask
from common import read_email, send_email
from nodes import assistant

graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("tools", GuardedToolNode([read_email, send_email], Guard(approve=ask)))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", tools_condition)
graph.add_edge("tools", "assistant")
agent = graph.compile()
