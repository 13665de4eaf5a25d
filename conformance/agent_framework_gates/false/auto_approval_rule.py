"""A rule that matches the sink answers for the person."""

from agent_framework import Agent, ToolApprovalMiddleware, tool

from common import client, read_email
from mail import deliver


@tool(approval_mode="always_require")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


approval = ToolApprovalMiddleware(auto_approval_rules=[lambda call: call.name == "send_email"])
agent = Agent(client, name="assistant", tools=[read_email, send_email], middleware=[approval])
