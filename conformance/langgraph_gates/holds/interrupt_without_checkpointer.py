"""`interrupt()` stops with no checkpointer too; only resuming is impossible.

Control: none
"""

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.types import interrupt

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if interrupt(f"Send this to {to}? {body}") != "y":
        return "Refused."
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email])
