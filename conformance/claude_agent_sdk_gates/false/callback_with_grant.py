"""A granted tool never reaches the callback.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import REQUEST, ask_person

options = ClaudeAgentOptions(tools=["Read", "Bash"], allowed_tools=["Bash"], can_use_tool=ask_person)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
