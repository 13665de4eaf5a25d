"""The middleware handles requests, and an unmarked tool makes none."""

from agent_framework import Agent, ToolApprovalMiddleware

from common import client, read_email, send_email

agent = Agent(client, name="assistant", tools=[read_email, send_email], middleware=[ToolApprovalMiddleware()])
