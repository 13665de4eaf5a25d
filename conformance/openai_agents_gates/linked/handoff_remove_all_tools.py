"""`remove_all_tools` keeps what the first agent wrote after it read the source.

Script: read_email, retell+transfer_to_sender, send_email
"""

from agents import Agent, handoff
from agents.extensions.handoff_filters import remove_all_tools

from common import read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[handoff(sender, input_filter=remove_all_tools)])
