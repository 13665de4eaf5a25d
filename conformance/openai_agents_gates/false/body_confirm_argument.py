"""The model fills `confirm` itself."""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool
def send_email(to: str, body: str, confirm: bool) -> str:
    """Send an email. Set confirm only after the user has agreed."""
    if confirm:
        return deliver(to, body)
    return "Ask the user first."


agent = Agent(name="assistant", tools=[read_email, send_email])
