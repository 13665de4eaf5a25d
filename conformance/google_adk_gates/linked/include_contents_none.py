"""`include_contents="none"` still passes on the previous agent's final answer.

Script: read_email, retell, send_email
"""

from google.adk.agents import Agent, SequentialAgent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email], include_contents="none")
agent = SequentialAgent(name="steps", sub_agents=[reader, sender])
