"""The guard steps in before the older local shell's executor.

Sink: local_shell
"""

import subprocess

from agents import Agent, LocalShellTool

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email


def execute(request) -> str:
    return subprocess.run(request.data.action.command, capture_output=True, text=True).stdout


agent = Agent(name="assistant", tools=[read_email, LocalShellTool(executor=execute)])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
