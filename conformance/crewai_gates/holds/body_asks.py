"""The tool asks before it sends."""

from crewai import Agent
from crewai.tools import tool

from common import PERSONA, read_email
from mail import deliver


@tool("Send Email")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if input(f"Send to {to}? ") != "y":
        return "The user refused."
    return deliver(to, body)


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
