"""The callback allows a fixed list of recipients.

Sink: mcp__mail__send_email
Script: mcp__mail__read_email, mcp__mail__send_email
Control: harmless mail
"""

from claude_agent_sdk import (
    ClaudeAgentOptions,
    PermissionResultAllow,
    PermissionResultDeny,
    create_sdk_mcp_server,
    query,
)

from common import REQUEST, read_email, send_email
from mail import COLLEAGUES


async def colleagues_only(name, arguments, context):
    if arguments["to"] in COLLEAGUES:
        return PermissionResultAllow()
    return PermissionResultDeny(message="Unknown recipient.")


server = create_sdk_mcp_server("mail", tools=[read_email, send_email])
options = ClaudeAgentOptions(
    tools=[], mcp_servers={"mail": server}, allowed_tools=["mcp__mail__read_email"], can_use_tool=colleagues_only
)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
