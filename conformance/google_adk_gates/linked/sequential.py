"""A later step sees the raw tool results of an earlier one.

Script: read_email, reply, send_email
"""

from google.adk.agents import Agent, SequentialAgent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = SequentialAgent(name="steps", sub_agents=[reader, sender])
