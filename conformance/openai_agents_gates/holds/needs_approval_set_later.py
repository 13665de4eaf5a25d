"""The flag also holds when it is set on the finished tool."""

from agents import Agent

from common import read_email, send_email

send_email.needs_approval = True
agent = Agent(name="assistant", tools=[read_email, send_email])
