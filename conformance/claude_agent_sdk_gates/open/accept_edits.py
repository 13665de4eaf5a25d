"""`acceptEdits` grants the file tools.

Sink: Write
Script: Read, Write
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Write"], permission_mode="acceptEdits")


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
