"""A disabled tool is not held.

Script: read_email, send_email:unlisted
Raises: ModelBehaviorError: send_email
Control: none
"""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool(is_enabled=False)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
