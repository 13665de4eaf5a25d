"""A function becomes a tool under the name that `add_tool` gives it."""

from mcp.server.fastmcp import FastMCP

from mail import deliver, fetch_latest

server = FastMCP("mail")


@server.tool()
def read_email() -> str:
    """Read the latest email in the inbox."""
    return fetch_latest()


server.add_tool(deliver, name="send_email", description="Send an email.")
