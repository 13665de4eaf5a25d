"""The call is handed to the app when the mail has gone."""

from pydantic_ai import Agent, CallDeferred, DeferredToolRequests

from common import MODEL, read_email
from mail import deliver

agent = Agent(MODEL, tools=[read_email], output_type=[str, DeferredToolRequests])


@agent.tool_plain
def send_email(to: str, body: str) -> str:
    """Send an email."""
    deliver(to, body)
    raise CallDeferred
