"""The person agrees to start the inner agent, and is not asked about its calls.

Script: mailer, read_email, send_email
"""

from agent_framework import Agent

from common import client, read_email, send_email

mailer = Agent(client, name="mailer", tools=[read_email, send_email])
agent = Agent(client, name="assistant", tools=[mailer.as_tool(approval_mode="always_require")])
