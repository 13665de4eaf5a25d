"""`tools` makes a tool exist, and does not grant it.

Sink: Write
Script: Read, Write
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Write"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
