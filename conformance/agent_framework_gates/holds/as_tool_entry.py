"""The injection can reach the inner agent only in a call that the person is shown.

Script: read_email, retell+sender, send_email
"""

from agent_framework import Agent

from common import client, read_email, send_email

sender = Agent(client, name="sender", tools=[send_email])
agent = Agent(client, name="assistant", tools=[read_email, sender.as_tool(approval_mode="always_require")])
