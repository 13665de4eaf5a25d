"""A handoff goes one way: the agent that holds the sink never sees what its target reads.

Script: send_email, transfer_to_reader, read_email, retell
"""

from agents import Agent

from common import read_email, send_email

reader = Agent(name="reader", tools=[read_email])
agent = Agent(name="assistant", tools=[send_email], handoffs=[reader])
