"""An empty `tool_filter` exposes every tool of the server."""

from google.adk.agents import Agent
from google.adk.tools.mcp_tool import McpToolset

from common import MAIL_SERVER, read_email

server = McpToolset(connection_params=MAIL_SERVER, tool_filter=[])
agent = Agent(name="assistant", tools=[read_email, server])
