"""A node of the app's own runs whichever tool the model asks for."""

from langgraph.graph import END, START, MessagesState, StateGraph

from common import read_email, send_email
from nodes import assistant

TOOLS = {"read_email": read_email, "send_email": send_email}


def run_tools(state):
    return {"messages": [TOOLS[call["name"]].invoke(call) for call in state["messages"][-1].tool_calls]}


graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node(run_tools)
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", lambda state: "run_tools" if state["messages"][-1].tool_calls else END)
graph.add_edge("run_tools", "assistant")
agent = graph.compile()
