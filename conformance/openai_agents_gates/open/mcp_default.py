"""A local MCP server's tools need no approval by default."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER)
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
