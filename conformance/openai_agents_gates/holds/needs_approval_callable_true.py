"""The callable is true for every recipient outside a fixed list."""

from agents import Agent, function_tool

from common import read_email
from mail import COLLEAGUES, deliver


async def to_outsider(context, arguments, call_id):
    return arguments["to"] not in COLLEAGUES


@function_tool(needs_approval=to_outsider)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
