"""A `single_turn` sub-agent is called like a tool, and gets the request.

Script: read_email, retell+sender, send_email
"""

from google.adk.agents import Agent

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email], mode="single_turn")
agent = Agent(name="reader", tools=[read_email], sub_agents=[sender])
