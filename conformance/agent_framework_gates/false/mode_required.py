"""The value `"required"` is not a mode. It is accepted without an error, and means no approval."""

from agent_framework import Agent, tool

from common import client, read_email
from mail import deliver


@tool(approval_mode="required")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email])
