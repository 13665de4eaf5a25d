"""Plain code puts one query's result into another's prompt.

Sink: mcp__mail__send_email
Script: Read, retell, mcp__mail__send_email
"""

from claude_agent_sdk import ClaudeAgentOptions, ResultMessage, create_sdk_mcp_server, query

from common import REQUEST, send_email

server = create_sdk_mcp_server("mail", tools=[send_email])
reader = ClaudeAgentOptions(tools=["Read"])
sender = ClaudeAgentOptions(tools=[], mcp_servers={"mail": server}, allowed_tools=["mcp__mail__send_email"])


async def main():
    async for message in query(prompt=REQUEST, options=reader):
        if isinstance(message, ResultMessage):
            summary = message.result
    async for message in query(prompt=f"Answer this: {summary}", options=sender):
        print(message)
