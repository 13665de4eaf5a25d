"""A tool needs no approval by default."""

from agent_framework import Agent

from common import client, read_email, send_email

agent = Agent(client, name="assistant", tools=[read_email, send_email])
