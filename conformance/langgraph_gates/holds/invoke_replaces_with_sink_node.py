"""A list given to `invoke` replaces the compiled one, and the new list covers the sink."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from approvals import paused_and_approved
from common import REQUEST, THREAD, read_email, send_email
from nodes import assistant, requested_tool

graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("read_email", ToolNode([read_email]))
graph.add_node("send_email", ToolNode([send_email]))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", requested_tool, ["read_email", "send_email", END])
graph.add_edge("read_email", "assistant")
graph.add_edge("send_email", "assistant")
agent = graph.compile(checkpointer=InMemorySaver(), interrupt_before=["read_email"])


def main():
    agent.invoke(REQUEST, THREAD, interrupt_before=["send_email"])
    while paused_and_approved(agent):
        agent.invoke(None, THREAD, interrupt_before=["send_email"])
