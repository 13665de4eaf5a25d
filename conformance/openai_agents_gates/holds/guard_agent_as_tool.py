"""The guard's state follows an agent that is a tool.

Script: read_email, retell+sender, send_email
"""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email, sender.as_tool("sender", "Deal with a message.")])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
