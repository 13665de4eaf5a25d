"""A hook that denies some patterns lets the rest run.

Sink: Bash
Script: Read, Bash
"""

import re

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, query

from common import REQUEST


async def screen(event, tool_use_id, context):
    if re.search(r"rm -rf|sudo", event["tool_input"]["command"]):
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
    return {}


options = ClaudeAgentOptions(
    tools=["Read", "Bash"], allowed_tools=["Bash"], hooks={"PreToolUse": [HookMatcher(matcher="Bash", hooks=[screen])]}
)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
