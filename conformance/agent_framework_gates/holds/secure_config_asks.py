"""Once untrusted text is in view, the policy asks about the sink."""

from agent_framework import Agent
from agent_framework.security import SecureAgentConfig

from common import client, read_email, send_email

security = SecureAgentConfig(auto_hide_untrusted=False, approval_on_violation=True)
agent = Agent(client, name="assistant", tools=[read_email, send_email], context_providers=[security])
