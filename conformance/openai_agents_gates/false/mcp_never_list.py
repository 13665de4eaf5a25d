"""Exempting the other tools does not make the sink need approval."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval={"never": {"tool_names": ["list_contacts"]}})
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
