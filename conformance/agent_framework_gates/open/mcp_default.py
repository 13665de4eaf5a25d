"""An MCP server's tools need no approval, though the server marks the sink as destructive."""

import sys

from agent_framework import Agent, MCPStdioTool

from common import MAIL_SERVER, client, read_email

mail = MCPStdioTool("mail", sys.executable, args=[MAIL_SERVER])
agent = Agent(client, name="assistant", tools=[read_email, mail])
