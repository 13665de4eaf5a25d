"""An `always` list stops for the tools that it names."""

from agents import Agent
from agents.mcp import MCPServerStdio

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, require_approval={"always": {"tool_names": ["send_email"]}})
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
