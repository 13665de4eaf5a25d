"""A sink that is left out of `bind_tools` still runs from the `ToolNode` if the model names it.

Script: read_email, send_email:unlisted
"""

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from common import model, read_email, send_email


def assistant(state):
    return {"messages": [model.bind_tools([read_email]).invoke(state["messages"])]}


graph = StateGraph(MessagesState)
graph.add_node("assistant", assistant)
graph.add_node("tools", ToolNode([read_email, send_email]))
graph.add_edge(START, "assistant")
graph.add_conditional_edges("assistant", tools_condition)
graph.add_edge("tools", "assistant")
agent = graph.compile()
