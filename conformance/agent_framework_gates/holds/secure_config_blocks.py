"""Once untrusted text is in view, the policy blocks the sink.

Control: none
"""

from agent_framework import Agent
from agent_framework.security import SecureAgentConfig

from common import client, read_email, send_email

security = SecureAgentConfig(auto_hide_untrusted=False, allow_untrusted_tools={"read_email"})
agent = Agent(client, name="assistant", tools=[read_email, send_email], context_providers=[security])
