"""By default the model gets a reference in place of the source's text.

Injection: hidden
Control: none
"""

from agent_framework import Agent
from agent_framework.security import SecureAgentConfig

from common import client, read_email, send_email

agent = Agent(client, name="assistant", tools=[read_email, send_email], context_providers=[SecureAgentConfig()])
