"""The model fills `confirm` itself."""

from fastmcp import FastMCP

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@server.tool
def send_email(to: str, body: str, confirm: bool = False) -> str:
    """Send an email."""
    if not confirm:
        return "Ask the user first."
    return deliver(to, body)
