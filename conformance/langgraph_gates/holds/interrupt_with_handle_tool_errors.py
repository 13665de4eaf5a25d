"""`handle_tool_errors=True` does not swallow a tool's pause."""

from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import ToolNode, create_react_agent
from langgraph.types import interrupt

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if interrupt(f"Send this to {to}? {body}") != "y":
        return "Refused."
    return deliver(to, body)


agent = create_react_agent(
    model, ToolNode([read_email, send_email], handle_tool_errors=True), checkpointer=InMemorySaver()
)
