"""An empty list allows no tool.

Script: read_email, send_email:unlisted
Control: none
"""

import sys

from agent_framework import Agent, MCPStdioTool

from common import MAIL_SERVER, client, read_email

mail = MCPStdioTool("mail", sys.executable, args=[MAIL_SERVER], allowed_tools=[])
agent = Agent(client, name="assistant", tools=[read_email, mail])
