"""A callable that returns nothing lets the sink run."""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


async def needs_review(context, arguments, call_id):
    print("Needs review:", arguments)


@function_tool(needs_approval=needs_review)
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[read_email, send_email])
