"""A command that only reads needs no grant, so the shell is a source.

Sink: Write
Script: Bash:cat, Write
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Bash", "Write"], allowed_tools=["Write"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
