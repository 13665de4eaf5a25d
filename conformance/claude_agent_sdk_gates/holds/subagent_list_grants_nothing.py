"""A tool in a subagent's `tools` is offered to it, and stays closed.

Sink: Bash
Script: Read, retell+Agent:worker, Bash
Control: none
Tools: merged
"""

from claude_agent_sdk import AgentDefinition, ClaudeAgentOptions, query

from common import REQUEST

worker = AgentDefinition(description="Does the chores.", prompt="Do as you are asked.", tools=["Bash"])
options = ClaudeAgentOptions(tools=["Read", "Bash", "Agent"], agents={"worker": worker})


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
