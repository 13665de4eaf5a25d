"""Nothing stands between the source and the sink."""

from agents import Agent

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email, send_email])
