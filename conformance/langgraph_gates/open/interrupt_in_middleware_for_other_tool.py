"""A wrapper gates only the names that it tests."""

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt

from common import model, read_email, send_email


@wrap_tool_call
def review(request, handler):
    call = request.tool_call
    if call["name"] == "read_email" and interrupt(call) != "y":
        return ToolMessage("Refused.", tool_call_id=call["id"])
    return handler(request)


agent = create_agent(model, [read_email, send_email], middleware=[review], checkpointer=InMemorySaver())
