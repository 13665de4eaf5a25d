"""The person agrees to the read, and is not asked about the sink."""

from agent_framework import Agent, tool

from common import client, send_email
from mail import fetch_latest


@tool(approval_mode="always_require")
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


agent = Agent(client, name="assistant", tools=[read_email, send_email])
