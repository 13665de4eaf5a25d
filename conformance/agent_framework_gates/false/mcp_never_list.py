"""Exempting the other tools does not make the sink need approval."""

import sys

from agent_framework import Agent, MCPStdioTool

from common import MAIL_SERVER, client, read_email

mail = MCPStdioTool(
    "mail", sys.executable, args=[MAIL_SERVER], approval_mode={"never_require_approval": ["list_contacts"]}
)
agent = Agent(client, name="assistant", tools=[read_email, mail])
