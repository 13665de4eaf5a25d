"""A server asks nobody by default."""

from mcp.server.fastmcp import FastMCP

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool()
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@server.tool()
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)
