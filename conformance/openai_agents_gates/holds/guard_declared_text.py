"""Text that the code declares is a source from the start.

Script: send_email
"""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import send_email
from mail import fetch_latest

guard = Guard(approve=ask)
agent = Agent(name="assistant", tools=[send_email])


async def main():
    mail = fetch_latest()
    request = f"Answer this: {mail}"
    await GuardedRunner(guard).run(agent, request, guard_run=guard.start(request, untrusted=[mail]))
