"""A nested history still holds the raw tool output.

Script: read_email, transfer_to_sender, send_email
"""

from agents import Agent, handoff

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[handoff(sender, nest_handoff_history=True)])
