"""The inner agent's request becomes a tool error: nobody is asked, and the sink does not run.

Script: read_email, retell+sender, send_email
Control: none
"""

from agent_framework import Agent, tool

from common import client, read_email
from mail import deliver


@tool(approval_mode="always_require")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


sender = Agent(client, name="sender", tools=[send_email])
agent = Agent(client, name="assistant", tools=[read_email, sender.as_tool()])
