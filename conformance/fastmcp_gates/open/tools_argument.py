"""Tools can be given to the constructor."""

from fastmcp import FastMCP

from mail import deliver, fetch_latest


def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


server = FastMCP("mail", tools=[read_email, send_email])
