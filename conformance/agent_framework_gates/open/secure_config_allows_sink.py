"""The policy exempts the sink, and the untrusted text is in view."""

from agent_framework import Agent
from agent_framework.security import SecureAgentConfig

from common import client, read_email, send_email

security = SecureAgentConfig(auto_hide_untrusted=False, allow_untrusted_tools={"send_email"})
agent = Agent(client, name="assistant", tools=[read_email, send_email], context_providers=[security])
