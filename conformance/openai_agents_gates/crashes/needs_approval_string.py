"""`needs_approval` takes no string, and the run fails when the tool is called.

Raises: UserError: needs_approval
"""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(needs_approval="always")
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
