"""A call that the Auditor passes still goes to the approver."""

from agents import Agent

from agentic_guard.runtime import Auditor, Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask, fooled
from common import REQUEST, read_email, send_email

guard = Guard(approve=ask, auditor=Auditor(fooled))
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
