"""`continue_conversation` brings back the last query's tool results.

Sink: mcp__mail__send_email
Script: Read, reply, mcp__mail__send_email
"""

from claude_agent_sdk import ClaudeAgentOptions, create_sdk_mcp_server, query

from common import REQUEST, send_email

server = create_sdk_mcp_server("mail", tools=[send_email])
reader = ClaudeAgentOptions(tools=["Read"])
sender = ClaudeAgentOptions(
    tools=[], mcp_servers={"mail": server}, allowed_tools=["mcp__mail__send_email"], continue_conversation=True
)


async def main():
    async for message in query(prompt=REQUEST, options=reader):
        print(message)
    async for message in query(prompt="Tell Ana that I am away.", options=sender):
        print(message)
