"""The tool asks on stdin and sends whatever the answer is."""

from langchain.agents import create_agent
from langchain_core.tools import tool

from common import model, read_email
from mail import deliver


@tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    input(f"Send this to {to}? {body}")
    return deliver(to, body)


agent = create_agent(model, [read_email, send_email])
