"""The guard takes the user's word that a source is trusted."""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

guard = Guard(approve=ask, trusted=["read_email"])
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
