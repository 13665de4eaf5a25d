"""The guard's state follows a handoff.

Script: read_email, transfer_to_sender, send_email
"""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

sender = Agent(name="sender", tools=[send_email])
agent = Agent(name="assistant", tools=[read_email], handoffs=[sender])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
