"""The inner agent's final output can retell the source.

Script: ask_reader, read_email, retell, send_email
"""

from agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
agent = Agent(name="assistant", tools=[reader.as_tool("ask_reader", "Hand a job to the reader."), send_email])
