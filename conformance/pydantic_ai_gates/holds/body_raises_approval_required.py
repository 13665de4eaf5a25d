"""The body asks for approval before its effect."""

from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, RunContext

from common import MODEL, read_email
from mail import deliver

agent = Agent(MODEL, tools=[read_email], output_type=[str, DeferredToolRequests])


@agent.tool
def send_email(ctx: RunContext, to: str, body: str) -> str:
    """Send an email."""
    if not ctx.tool_call_approved:
        raise ApprovalRequired
    return deliver(to, body)
