"""The guard steps in before a custom tool.

Sink: run_script
"""

from agents import Agent, CustomTool

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email
from host import run_script

agent = Agent(name="assistant", tools=[read_email, CustomTool("run_script", "Run a script.", run_script)])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
