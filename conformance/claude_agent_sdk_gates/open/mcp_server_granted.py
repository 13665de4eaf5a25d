"""A rule that names an outside server grants all of its tools.

Sink: mcp__mail__send_email
Script: Read, mcp__mail__send_email
"""

from claude_agent_sdk import ClaudeAgentOptions, query

from common import MAIL_SERVER, REQUEST

options = ClaudeAgentOptions(tools=["Read"], mcp_servers={"mail": MAIL_SERVER}, allowed_tools=["mcp__mail"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
