"""`dontAsk` refuses what is not granted, and skips a callback that would allow it.

Sink: Bash
Script: Read, Bash
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, PermissionResultAllow, query

from common import REQUEST


async def approve(name, arguments, context):
    return PermissionResultAllow()


options = ClaudeAgentOptions(tools=["Read", "Bash"], permission_mode="dontAsk", can_use_tool=approve)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
