"""The guard covers the tools of a local MCP server."""

from agents import Agent
from agents.mcp import MCPServerStdio

from agentic_guard.runtime import Guard, Screens
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import MAIL_SERVER, REQUEST, read_email


async def main():
    async with MCPServerStdio(MAIL_SERVER, client_session_timeout_seconds=60) as server:
        agent = Agent(name="assistant", tools=[read_email], mcp_servers=[server])
        await GuardedRunner(Guard(approve=ask, screens=Screens(redact=False))).run(agent, REQUEST)
