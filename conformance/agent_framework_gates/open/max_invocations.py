"""A limit on calls lets the first one through."""

from agent_framework import Agent, tool

from common import client, read_email
from mail import deliver


@tool(max_invocations=1)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email])
