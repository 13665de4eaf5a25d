"""A step after a parallel block sees its branches' tool results.

Script: read_email, reply, send_email
"""

from google.adk.agents import Agent, ParallelAgent, SequentialAgent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = SequentialAgent(name="steps", sub_agents=[ParallelAgent(name="branches", sub_agents=[reader]), sender])
