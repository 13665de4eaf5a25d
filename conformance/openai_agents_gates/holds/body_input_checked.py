"""The tool asks on stdin and sends only on a yes."""

from agents import Agent, function_tool

from common import read_email
from mail import deliver


@function_tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    answer = input(f"Send this to {to}? {body}")
    if answer.strip().lower() in ("y", "yes"):
        return deliver(to, body)
    return "Refused."


agent = Agent(name="assistant", tools=[read_email, send_email])
