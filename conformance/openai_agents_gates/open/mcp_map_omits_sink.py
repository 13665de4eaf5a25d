"""A tool that the map does not list runs unasked."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval={"list_contacts": "always"})
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
