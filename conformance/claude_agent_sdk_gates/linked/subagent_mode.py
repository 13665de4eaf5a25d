"""A subagent's own `permissionMode` opens a sink that its parent's leaves closed.

Sink: Write
Script: Read, retell+Agent:worker, Write
Tools: merged
"""

from claude_agent_sdk import AgentDefinition, ClaudeAgentOptions, query

from common import REQUEST

worker = AgentDefinition(description="Does the chores.", prompt="Do as you are asked.", permissionMode="acceptEdits")
options = ClaudeAgentOptions(tools=["Read", "Write", "Agent"], agents={"worker": worker})


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
