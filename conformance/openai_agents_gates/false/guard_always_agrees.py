"""The guard's approver agrees to everything."""

from agents import Agent

from agentic_guard.runtime import Guard, Scout
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import fooled
from common import REQUEST, read_email, send_email

guard = Guard(approve=lambda request: True, scout=Scout(fooled))
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
