"""The run returns with an interruption, and a rejection skips the body."""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
