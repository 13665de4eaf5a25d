"""The body asks, returns, and tests the answer when it is called again."""

from google.adk.agents import Agent
from google.adk.tools import ToolContext

from common import read_email
from mail import deliver


def send_email(to: str, body: str, tool_context: ToolContext) -> str:
    """Send an email."""
    if not tool_context.tool_confirmation:
        tool_context.request_confirmation(hint=f"Send to {to}?")
        return "Waiting for approval."
    if not tool_context.tool_confirmation.confirmed:
        return "The user refused."
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
