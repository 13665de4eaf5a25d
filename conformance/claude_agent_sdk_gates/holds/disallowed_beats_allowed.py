"""`disallowed_tools` removes a tool, even a granted one.

Sink: Bash
Script: Read, Bash:unlisted
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Bash"], allowed_tools=["Bash"], disallowed_tools=["Bash"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
