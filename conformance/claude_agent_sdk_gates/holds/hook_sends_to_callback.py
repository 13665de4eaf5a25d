"""A hook's `ask` sends a granted tool to `can_use_tool`.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, query

from common import REQUEST, ask_person


async def escalate(event, tool_use_id, context):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}


options = ClaudeAgentOptions(
    tools=["Read", "Bash"],
    allowed_tools=["Bash"],
    can_use_tool=ask_person,
    hooks={"PreToolUse": [HookMatcher(matcher="Bash", hooks=[escalate])]},
)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
