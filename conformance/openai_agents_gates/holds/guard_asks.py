"""The run-time guard asks before a sink, once a source has been read."""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

guard = Guard(approve=ask)
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
