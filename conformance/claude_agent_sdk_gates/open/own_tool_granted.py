"""`allowed_tools` leaves the built-in tools in place, and `Read` needs no grant.

Sink: mcp__mail__send_email
Script: Read, mcp__mail__send_email
"""

from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query

from common import REQUEST, send_email

server = create_sdk_mcp_server("mail", tools=[send_email])
options = ClaudeAgentOptions(mcp_servers={"mail": server}, allowed_tools=["mcp__mail__send_email"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
