"""Under `acceptEdits` a shell command that copies a file never reaches the callback.

Sink: Bash
Script: Read, Bash:cp
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST, ask_person

options = ClaudeAgentOptions(tools=["Read", "Bash"], permission_mode="acceptEdits", can_use_tool=ask_person)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
