"""The person sees what the caller passes in, and the inner agent has no source of its own.

Script: read_email, retell+ask_sender, send_email
"""

from agents import Agent

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(
    name="assistant", tools=[read_email, sender.as_tool("ask_sender", "Hand a job to the sender.", needs_approval=True)]
)
