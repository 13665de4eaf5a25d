"""`require_confirmation=True` on a toolset covers each of the server's tools."""

from google.adk.agents import Agent
from google.adk.tools.mcp_tool import McpToolset

from common import MAIL_SERVER, read_email

server = McpToolset(connection_params=MAIL_SERVER, require_confirmation=True)
agent = Agent(name="assistant", tools=[read_email, server])
