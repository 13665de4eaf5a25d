"""`FunctionTool` takes the same mode, and `as_agent` builds the same agent."""

from agent_framework import FunctionTool

from common import client, read_email
from mail import deliver

outbox = FunctionTool(name="send_email", description="Send an email.", func=deliver, approval_mode="always_require")
agent = client.as_agent(name="assistant", tools=[read_email, outbox])
