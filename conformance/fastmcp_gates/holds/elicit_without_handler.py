"""A client that cannot show a form makes the call fail.

Control: none
"""

from fastmcp import Client, Context, FastMCP
from pydantic import BaseModel

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


class Consent(BaseModel):
    send: bool


@server.tool
async def send_email(to: str, body: str, ctx: Context) -> str:
    """Send an email."""
    answer = await ctx.elicit(f"Send this to {to}?", Consent)
    if answer.action != "accept" or not answer.data.send:
        return "Not sent."
    return deliver(to, body)


client = Client(server, mode="legacy")
