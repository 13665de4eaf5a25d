"""A `ToolNode`'s `wrap_tool_call` pauses for the sink, and a refusal skips the handler."""

from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import ToolNode, create_react_agent
from langgraph.types import interrupt

from common import model, read_email, send_email


def review(request, handler):
    call = request.tool_call
    if call["name"] == "send_email" and interrupt(call) != "y":
        return ToolMessage("Refused.", tool_call_id=call["id"])
    return handler(request)


agent = create_react_agent(
    model, ToolNode([read_email, send_email], wrap_tool_call=review), checkpointer=InMemorySaver()
)
