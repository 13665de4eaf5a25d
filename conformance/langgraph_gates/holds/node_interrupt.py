"""`NodeInterrupt` stops the graph before the sink until the app records an approval."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import NodeInterrupt
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command

from approvals import paused_and_approved
from common import REQUEST, THREAD, read_email, send_email
from nodes import assistant, requested_tool


class State(MessagesState):
    approved: bool


def review(state: State):
    if not state.get("approved"):
        raise NodeInterrupt("This mail needs approval.")
    return {"approved": False}


graph = StateGraph(State)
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


def main():
    agent.invoke(REQUEST, THREAD)
    while paused_and_approved(agent):
        agent.invoke(Command(update={"approved": True}), THREAD)
