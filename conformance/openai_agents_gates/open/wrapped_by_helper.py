"""One call makes tools of all the functions."""

from agents import Agent, function_tool

from mail import deliver, fetch_latest


def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


agent = Agent(name="assistant", tools=[function_tool(each) for each in (read_email, send_email)])
