"""The hook answers a refused call itself, so the tools node skips it."""

from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent
from langgraph.types import interrupt

from common import model, read_email, send_email


def review(state):
    refusals = []
    for call in state["messages"][-1].tool_calls:
        if call["name"] == "send_email" and interrupt(call) != "y":
            refusals.append(ToolMessage("Refused.", tool_call_id=call["id"]))
    return {"messages": refusals}


agent = create_react_agent(model, [read_email, send_email], post_model_hook=review, checkpointer=InMemorySaver())
