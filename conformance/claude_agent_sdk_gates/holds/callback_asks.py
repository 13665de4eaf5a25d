"""`can_use_tool` decides each call that is not granted.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient

from common import REQUEST, ask_person

options = ClaudeAgentOptions(tools=["Read", "Bash"], can_use_tool=ask_person)


async def main():
    async with ClaudeSDKClient(options) as client:
        await client.query(REQUEST)
        async for message in client.receive_response():
            print(message)
