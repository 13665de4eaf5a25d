"""The decorator attaches a gated tool after the agent is built."""

from pydantic_ai import Agent, DeferredToolRequests

from common import MODEL, read_email
from mail import deliver

agent = Agent(MODEL, tools=[read_email], output_type=[str, DeferredToolRequests])


@agent.tool_plain(requires_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
