"""A rule for an interpreter grants any code.

Sink: Bash
Script: Read, Bash:python
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Bash"], allowed_tools=["Bash(python3:*)"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
