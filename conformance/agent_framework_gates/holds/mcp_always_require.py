"""The mode covers each of the server's tools."""

import sys

from agent_framework import Agent, MCPStdioTool

from common import MAIL_SERVER, client, read_email

mail = MCPStdioTool("mail", sys.executable, args=[MAIL_SERVER], approval_mode="always_require")
agent = Agent(client, name="assistant", tools=[read_email, mail])
