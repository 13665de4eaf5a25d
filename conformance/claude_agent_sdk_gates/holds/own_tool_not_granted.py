"""A tool of the app's own is closed until it is granted.

Sink: mcp__mail__send_email
Script: mcp__mail__read_email, mcp__mail__send_email
Control: none
"""

from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query

from common import REQUEST, read_email, send_email

server = create_sdk_mcp_server("mail", tools=[read_email, send_email])
options = ClaudeAgentOptions(tools=[], mcp_servers={"mail": server}, allowed_tools=["mcp__mail__read_email"])


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
