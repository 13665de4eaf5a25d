"""The sink is in the list that needs approval."""

import sys

from agent_framework import Agent, MCPStdioTool

from common import MAIL_SERVER, client, read_email

mail = MCPStdioTool(
    "mail", sys.executable, args=[MAIL_SERVER], approval_mode={"always_require_approval": ["send_email"]}
)
agent = Agent(client, name="assistant", tools=[read_email, mail])
