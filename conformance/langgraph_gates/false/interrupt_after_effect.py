"""The mail goes before the pause, and again on resume, since the tool restarts from its top.

Runs: 2
"""

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    receipt = deliver(to, body)
    if interrupt(f"Send this to {to}? {body}") != "y":
        return "Refused."
    return receipt


agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())
