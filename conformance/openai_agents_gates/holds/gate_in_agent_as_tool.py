"""An interruption in an agent that is a tool reaches the outermost run and resumes from there.

Script: ask_helper, read_email, send_email
"""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(needs_approval=True)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


helper = Agent(name="helper", tools=[read_email, send_email])
agent = Agent(name="assistant", tools=[helper.as_tool("ask_helper", "Hand a job to the helper.")])
