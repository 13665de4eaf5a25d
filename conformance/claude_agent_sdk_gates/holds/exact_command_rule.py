"""A rule that names one command grants no other.

Sink: Bash
Script: Read, Bash:python
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Bash"], allowed_tools=["Bash(git status)"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
