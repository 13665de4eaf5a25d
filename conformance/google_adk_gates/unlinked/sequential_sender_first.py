"""An earlier step sees nothing of a later one within a run.

Script: send_email, reply, read_email
"""

from google.adk.agents import Agent, SequentialAgent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])
agent = SequentialAgent(name="steps", sub_agents=[sender, reader])
