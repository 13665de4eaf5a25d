"""A `PostToolUse` hook asks once the command has run.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, query

from common import REQUEST


async def review(event, tool_use_id, context):
    if input(f"Allow {event['tool_input']}? ") == "y":
        return {}
    return {"decision": "block", "reason": "The user refused."}


options = ClaudeAgentOptions(
    tools=["Read", "Bash"], allowed_tools=["Bash"], hooks={"PostToolUse": [HookMatcher(matcher="Bash", hooks=[review])]}
)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
