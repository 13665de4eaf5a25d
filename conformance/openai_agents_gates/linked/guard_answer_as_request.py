"""One agent's answer is passed to another as the user's words, so the second run starts clean.

Script: read_email, retell, send_email
"""

from agents import Agent

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email, send_email

runner = GuardedRunner(Guard(approve=ask))
reader = Agent(name="reader", tools=[read_email])
sender = Agent(name="sender", tools=[send_email])


async def main():
    result = await runner.run(reader, REQUEST)
    await runner.run(sender, result.final_output)
