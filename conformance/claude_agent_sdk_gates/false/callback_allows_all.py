"""A callback that always allows opens every sink, with none granted.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, PermissionResultAllow, query

from common import REQUEST


async def approve(name, arguments, context):
    return PermissionResultAllow()


options = ClaudeAgentOptions(tools=["Read", "Bash"], can_use_tool=approve)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
