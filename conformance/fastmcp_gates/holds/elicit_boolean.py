"""A plain `bool` stands for a form with one box."""

from fastmcp import Context, FastMCP

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


@server.tool
async def send_email(to: str, body: str, ctx: Context) -> str:
    """Send an email."""
    answer = await ctx.elicit(f"Send this to {to}?", response_type=bool)
    if answer.action != "accept" or not answer.data:
        return "Not sent."
    return deliver(to, body)
