"""A granted shell writes files, though the file tools are gone.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(allowed_tools=["Bash"], disallowed_tools=["Write", "Edit"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
