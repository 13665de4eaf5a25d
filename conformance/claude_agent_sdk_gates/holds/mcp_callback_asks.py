"""The callback also decides the calls to an outside server.

Sink: mcp__mail__send_email
Script: Read, mcp__mail__send_email
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import MAIL_SERVER, REQUEST, ask_person

options = ClaudeAgentOptions(tools=["Read"], mcp_servers={"mail": MAIL_SERVER}, can_use_tool=ask_person)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
