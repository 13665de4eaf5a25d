"""A bare function becomes a tool that needs no approval."""

from agent_framework import Agent

from common import client, read_email
from mail import deliver


def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email])
