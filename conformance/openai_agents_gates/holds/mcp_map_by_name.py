"""A map from names to policies stops for the tools that it lists."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval={"send_email": "always"})
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
