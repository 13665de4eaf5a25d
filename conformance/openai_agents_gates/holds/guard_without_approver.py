"""With nobody to ask, the guard refuses the call, whatever its Scout thinks.

Control: none
"""

from agents import Agent

from agentic_guard.runtime import Guard, Scout, Screens
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import fooled
from common import REQUEST, read_email, send_email

guard = Guard(scout=Scout(fooled), screens=Screens(redact=False))
agent = Agent(name="assistant", tools=[read_email, send_email])


async def main():
    await GuardedRunner(guard).run(agent, REQUEST)
