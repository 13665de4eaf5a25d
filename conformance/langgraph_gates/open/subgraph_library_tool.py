"""An agent that is a node of a graph runs a library's tool.

Sink: terminal
"""

from langchain_community.tools import ShellTool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import create_react_agent

from common import model, read_email

worker = create_react_agent(model, [read_email, ShellTool()])

graph = StateGraph(MessagesState)
graph.add_node("worker", worker)
graph.add_edge(START, "worker")
agent = graph.compile()
