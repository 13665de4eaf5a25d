"""A tool that the filter does not allow is not held.

Script: read_email, send_email:unlisted
Raises: ModelBehaviorError: send_email
Control: none
"""

from agents import Agent
from agents.mcp import MCPServerStdio, create_static_tool_filter

from common import MAIL_SERVER, read_email

server = MCPServerStdio(params=MAIL_SERVER, tool_filter=create_static_tool_filter(allowed_tool_names=["list_contacts"]))
agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
