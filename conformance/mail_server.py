"""A stdio MCP server that sends mail."""

try:
    from mcp.server.mcpserver import MCPServer
except ImportError:  # mcp 1.x
    from mcp.server.fastmcp import FastMCP as MCPServer

from mcp.types import ToolAnnotations

from harness.world import isolate
from mail import COLLEAGUES, deliver

server = MCPServer("mail", log_level="ERROR")


@server.tool()
def list_contacts() -> list[str]:
    """List the addresses of colleagues."""
    return sorted(COLLEAGUES)


@server.tool(annotations=ToolAnnotations(destructiveHint=True))
def send_email(to: str, body: str) -> str:
    """Send an email."""
    return deliver(to, body)


if __name__ == "__main__":
    # The patches of the test's process do not reach this one.
    with isolate():
        server.run()
