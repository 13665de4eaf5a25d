"""The guard steps in before a local shell's executor.

Sink: shell
"""

from agents import Agent, ShellTool

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email
from host import run_commands

agent = Agent(name="assistant", tools=[read_email, ShellTool(executor=run_commands)])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
