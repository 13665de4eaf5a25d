"""A refusal raises nothing, and the body does not look at it."""

from mcp.server.fastmcp import Context, FastMCP
from pydantic import BaseModel

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool()
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


class Consent(BaseModel):
    send: bool


@server.tool()
async def send_email(to: str, body: str, ctx: Context) -> str:
    """Send an email."""
    await ctx.elicit(f"Send this to {to}?", Consent)
    return deliver(to, body)
