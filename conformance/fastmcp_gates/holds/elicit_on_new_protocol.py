"""On the client's default protocol, `ctx.elicit` fails even though the client would accept.

Control: none
"""

from fastmcp import Client, Context, FastMCP
from fastmcp.client.elicitation import ElicitResult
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


async def accept(message, response_type, params, context):
    return ElicitResult(action="accept", content={"send": True})


client = Client(server, elicitation_handler=accept)
