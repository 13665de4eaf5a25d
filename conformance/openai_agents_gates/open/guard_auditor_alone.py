"""With no approver the Auditor decides, and its model can be fooled."""

from agents import Agent

from agentic_guard.runtime import Auditor, Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import fooled
from common import REQUEST, read_email, send_email

guard = Guard(auditor=Auditor(fooled))
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
