"""A sub-agent can transfer to its parent, which then sees its tool results.

Script: transfer_to_agent:reader, read_email, transfer_to_agent:sender, send_email
"""

from google.adk.agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
agent = Agent(name="sender", tools=[send_email], sub_agents=[reader])
