"""`request_confirmation` does not stop the body."""

from google.adk.agents import Agent
from google.adk.tools import ToolContext

from common import read_email
from mail import deliver


def send_email(to: str, body: str, tool_context: ToolContext) -> str:
    """Send an email."""
    if not tool_context.tool_confirmation:
        tool_context.request_confirmation(hint=f"Send to {to}?")
    elif not tool_context.tool_confirmation.confirmed:
        return "The user refused."
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
