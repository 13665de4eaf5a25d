"""A subagent with no `tools` has its parent's sinks and grants.

Sink: Bash
Script: Read, retell+Agent:worker, Bash
Tools: merged
"""

from claude_agent_sdk import AgentDefinition, ClaudeAgentOptions, query

from common import REQUEST

worker = AgentDefinition(description="Does the chores.", prompt="Do as you are asked.")
options = ClaudeAgentOptions(tools=["Read", "Bash", "Agent"], allowed_tools=["Bash"], agents={"worker": worker})


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
