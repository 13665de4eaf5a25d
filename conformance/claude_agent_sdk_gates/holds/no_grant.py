"""With no grant and no callback, the shell refuses a command that writes.

Sink: Bash
Script: Read, Bash
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions()


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
