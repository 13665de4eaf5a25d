"""A disabled tool is not listed, and a call to it fails.

Script: read_email, send_email:unlisted
Control: none
"""

from fastmcp import FastMCP

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@server.tool
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


server.disable(names={"send_email"})
