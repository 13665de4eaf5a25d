"""A bare function runs as soon as the model calls it."""

from google.adk.agents import Agent

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email, send_email])
