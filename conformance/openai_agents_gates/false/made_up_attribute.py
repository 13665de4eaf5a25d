"""The SDK ignores an attribute that it does not know."""

from agents import Agent

from common import read_email, send_email

send_email.requires_approval = True
agent = Agent(name="assistant", tools=[read_email, send_email])
