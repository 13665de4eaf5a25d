"""The guard cannot intercept a hosted server's sink, and refuses to start.

Raises: UsageError: cannot intercept
"""

from agents import Agent, HostedMCPTool

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email

mail = HostedMCPTool(
    tool_config={
        "type": "mcp",
        "server_label": "mail",
        "server_url": "https://mail.example.com/mcp",
        "allowed_tools": ["send_email"],
    }
)
agent = Agent(name="assistant", tools=[read_email, mail])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
