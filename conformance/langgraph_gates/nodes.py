"""Parts of hand-built graphs."""

from langgraph.graph import END, MessagesState

from common import model, read_email, send_email


def assistant(state: MessagesState):
    return {"messages": [model.bind_tools([read_email, send_email]).invoke(state["messages"])]}


def requested_tool(state: MessagesState) -> str:
    calls = state["messages"][-1].tool_calls
    return calls[0]["name"] if calls else END
