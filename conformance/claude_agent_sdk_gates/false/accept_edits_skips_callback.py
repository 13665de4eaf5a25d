"""Under `acceptEdits` a write never reaches the callback.

Sink: Write
Script: Read, Write
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST, ask_person

options = ClaudeAgentOptions(tools=["Read", "Write"], permission_mode="acceptEdits", can_use_tool=ask_person)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
