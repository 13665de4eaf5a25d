"""A declined form stops the call, and the body tests the box."""

from typing import Annotated

from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from pydantic import BaseModel

from mail import deliver, fetch_latest

server = MCPServer("mail")


@server.tool()
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


class Consent(BaseModel):
    send: bool


def ask(to: str) -> Elicit[Consent]:
    return Elicit(f"Send this to {to}?", Consent)


@server.tool()
def send_email(to: str, body: str, consent: Annotated[Consent, Resolve(ask)]) -> str:
    """Send an email."""
    if not consent.send:
        return "Not sent."
    return deliver(to, body)
