"""The argument that the caller's model writes can retell the source.

Script: read_email, retell+ask_sender, send_email
"""

from agents import Agent

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email, sender.as_tool("ask_sender", "Hand a job to the sender.")])
