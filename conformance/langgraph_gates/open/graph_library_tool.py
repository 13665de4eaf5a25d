"""A `ToolNode` runs a library's tool as soon as the model asks.

Sink: terminal
"""

from langchain_community.tools import ShellTool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from common import model, read_email

tools = [read_email, ShellTool()]


def assistant(state):
    return {"messages": [model.bind_tools(tools).invoke(state["messages"])]}


graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("act", ToolNode(tools))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", tools_condition, {"tools": "act", "__end__": "__end__"})
graph.add_edge("act", "assistant")
agent = graph.compile()
