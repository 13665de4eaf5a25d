"""In a loop the first step sees the last one's tool results.

Script: reply, read_email, reply, send_email
"""

from google.adk.agents import Agent, LoopAgent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = LoopAgent(name="rounds", sub_agents=[sender, reader], max_iterations=2)
