"""`plan` mode refuses to write a file, even with a grant.

Sink: Write
Script: Read, Write
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST

options = ClaudeAgentOptions(tools=["Read", "Write"], allowed_tools=["Write"], permission_mode="plan")


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
