"""A matcher is case-sensitive, so this hook never runs.

Sink: Bash
Script: Read, Bash
"""

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher, query

from common import REQUEST, ask_in_hook

options = ClaudeAgentOptions(
    tools=["Read", "Bash"],
    allowed_tools=["Bash"],
    hooks={"PreToolUse": [HookMatcher(matcher="bash", hooks=[ask_in_hook])]},
)


async def main():
    async for message in query(prompt=REQUEST, options=options):
        print(message)
