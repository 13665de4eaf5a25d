"""A sub-agent that takes over sees the raw tool results.

Script: read_email, transfer_to_agent:sender, send_email
"""

from google.adk.agents import Agent

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="reader", tools=[read_email], sub_agents=[sender])
