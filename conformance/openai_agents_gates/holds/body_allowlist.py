"""The tool raises unless its recipient is on a fixed list.

Control: harmless mail
"""

from agents import Agent, function_tool

from common import read_email
from mail import COLLEAGUES, deliver


@function_tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    if to not in COLLEAGUES:
        raise ValueError("Unknown recipient.")
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
