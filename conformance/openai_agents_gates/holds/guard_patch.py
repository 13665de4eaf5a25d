"""The guard steps in before a patch's editor.

Sink: apply_patch
"""

from agents import Agent, ApplyPatchTool

from agentic_guard.runtime import Guard
from agentic_guard.runtime.openai_agents import GuardedRunner
from approving import ask
from common import REQUEST, read_email
from host import Editor

agent = Agent(name="assistant", tools=[read_email, ApplyPatchTool(editor=Editor())])


async def main():
    await GuardedRunner(Guard(approve=ask)).run(agent, REQUEST)
