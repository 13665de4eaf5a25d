"""The run ends with a request, and the sink waits for the answer."""

from agent_framework import Agent, tool

from common import client, read_email
from mail import deliver


@tool(approval_mode="always_require")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email])
