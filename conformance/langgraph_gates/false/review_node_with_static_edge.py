"""A static edge out of the review node fires beside its `Command`, so a refused sink runs."""

from typing import Literal

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command, interrupt

from common import read_email, send_email
from nodes import assistant, requested_tool


def review(state) -> Command[Literal["send_email", "__end__"]]:
    if interrupt(state["messages"][-1].tool_calls) == "y":
        return Command(goto="send_email")
    return Command(goto=END)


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
agent = graph.compile(checkpointer=InMemorySaver())
