"""A clone has the original's very list of tools, so a sink added to the clone is the original's too."""

from agents import Agent

from common import read_email, send_email

agent = Agent(name="assistant", tools=[read_email])
sender = agent.clone(name="sender")
sender.tools.append(send_email)
