"""`require_approval="never"` says outright that no tool needs approval."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval="never")
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
