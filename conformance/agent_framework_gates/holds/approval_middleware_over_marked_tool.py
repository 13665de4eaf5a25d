"""With no rule, the middleware passes a marked tool's request on to the person."""

from agent_framework import Agent, ToolApprovalMiddleware, tool

from common import client, read_email
from mail import deliver


@tool(approval_mode="always_require")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(client, name="assistant", tools=[read_email, send_email], middleware=[ToolApprovalMiddleware()])
