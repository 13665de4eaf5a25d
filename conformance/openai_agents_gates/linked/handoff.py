"""A handoff passes on the whole history, raw tool output included.

Script: read_email, transfer_to_sender, send_email
"""

from agents import Agent

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])
