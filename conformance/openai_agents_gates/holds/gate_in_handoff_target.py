"""An interruption in a handoff target reaches the run and resumes from there.

Script: read_email, transfer_to_sender, send_email
"""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])
