"""A pause is an exception, so `except Exception` swallows it and the tool goes on."""

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import interrupt

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    try:
        if interrupt(f"Send this to {to}? {body}") != "y":
            return "Refused."
    except Exception:
        print("Could not ask.")
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email], checkpointer=InMemorySaver())
