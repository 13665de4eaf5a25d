"""The caller reads the inner agent's last words.

Script: reader, read_email, retell, send_email
"""

from agent_framework import Agent

from common import client, read_email, send_email

reader = Agent(client, name="reader", tools=[read_email])
agent = Agent(client, name="assistant", tools=[reader.as_tool(), send_email])
