"""`require_approval="always"` stops for every tool of the server."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval="always")
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
