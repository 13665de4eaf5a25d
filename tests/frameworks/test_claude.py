"""What opens a Claude agent's tools, beyond what the conformance suite runs."""

import json

from projects import FUNCTIONS, SERVER, gaps, scan_app, sinks
from scanning import cases, scan, worst

START = """
    from claude_agent_sdk import AgentDefinition, ClaudeAgentOptions, ClaudeSDKClient, HookMatcher, SdkMcpTool
    from claude_agent_sdk import create_sdk_mcp_server, query

    MAIL = {'mail': {'command': 'python', 'args': ['mail.py']}}

    async def refuse(data, call_id, context):
        return {'hookSpecificOutput': {'permissionDecision': 'deny'}}
"""
CONFIG = json.dumps({"mcpServers": {"mail": {"command": "python", "args": ["mail.py"]}}})
FILES = SERVER | {
    "servers.json": CONFIG,
    "open.json": '{"permissions": {"allow": ["Bash"]}}',
    ".vscode/mcp.json": '// Ours\n{"servers": {"mail": {"command": "python", "args": ["mail.py"]}}}',
}
SHELL, SENDS = {"Bash": "critical"}, {"mcp__mail__send_email": "high"}
BYPASS = "tools=['Bash'], permission_mode='bypassPermissions'"


def claude(options, later="", files=None):
    parts = f"options = ClaudeAgentOptions({options})", later, "client = ClaudeSDKClient(options)"
    return scan_app(FUNCTIONS, START, *parts, files=FILES | (files or {}))


@cases(
    ("options", "expected"),
    {
        "nothing": ("", {}),
        "bypass": (BYPASS, SHELL),
        "auto": ("tools=['Bash'], permission_mode='auto'", SHELL),
        "plan is no gate": ("allowed_tools=['Bash'], permission_mode='plan'", SHELL),
        "but it stops an editor": ("tools=['Read', 'Write'], allowed_tools=['Write'], permission_mode='plan'", {}),
        "settings as JSON": ("settings=json.dumps({'permissions': {'allow': ['Bash']}})", SHELL),
        "a flag": ("tools=['Bash'], extra_args={'dangerously-skip-permissions': None}", SHELL),
        "a flag's grant": ("extra_args={'allowedTools': 'Read,Bash'}", SHELL),
        "a settings file": ("settings='open.json'", SHELL),
        "no built-ins": ("tools=[], allowed_tools=['Bash']", {}),
        "a preset": ("tools={'type': 'preset', 'preset': 'claude_code'}, allowed_tools=['Bash']", SHELL),
        "unseen built-ins": ("tools=elsewhere.names, allowed_tools=['Bash']", SHELL),
        "an unseen command": ("allowed_tools=[f'Bash({elsewhere.command})']", SHELL),
        "unseen removals": ("allowed_tools=['Bash'], disallowed_tools=elsewhere.names", SHELL),
        "a removal on one path": ("allowed_tools=['Bash'], disallowed_tools=['Bash'] if elsewhere.x else []", SHELL),
        "a sandbox": ("allowed_tools=['Bash'], sandbox={'enabled': True}", {"Bash": "medium"}),
        "a leaky one": ("allowed_tools=['Bash'], sandbox={'enabled': True, 'allowUnsandboxedCommands': True}", SHELL),
        "a hook for all": (BYPASS + ", hooks={'PreToolUse': [HookMatcher(hooks=[refuse])]}", {}),
        "an unseen matcher": (
            BYPASS + ", hooks={'PreToolUse': [HookMatcher(matcher=elsewhere.x, hooks=[refuse])]}",
            SHELL,
        ),
        "a sub-agent's list grants nothing": ("agents={'a': AgentDefinition('', '', tools=['Bash'])}", {}),
        "its mode": ("tools=['Bash'], agents={'a': AgentDefinition('', '', permissionMode='auto')}", SHELL),
        "its servers": ("allowed_tools=['mcp__mail'], agents={'a': AgentDefinition('', '', mcpServers=[MAIL])}", SENDS),
        "a server's file": ("mcp_servers='servers.json', allowed_tools=['mcp__mail__*']", SENDS),
        "a server with no grant": ("mcp_servers=MAIL", {}),
        "a tool's class": (
            "allowed_tools=['mcp__mail'], mcp_servers={'mail': "
            "create_sdk_mcp_server('m', tools=[SdkMcpTool('send_email', '', {}, handler=send_email)])}",
            SENDS,
        ),
    },
)
def test_grants(options, expected):
    assert sinks(claude(options)) == expected


@cases(
    "later",
    {
        "a list": "options.allowed_tools.append('Bash')",
        "a field": "options.permission_mode = 'bypassPermissions'",
        "a client": "ClaudeSDKClient(options).set_permission_mode('bypassPermissions')",
    },
)
def test_a_later_grant(later):
    assert sinks(claude("tools=['Bash']", later)) == SHELL


@cases(
    ("options", "permissions", "expected"),
    {
        "a grant": ("", {"allow": ["Bash"]}, SHELL),
        "a mode": ("tools=['Bash']", {"defaultMode": "bypassPermissions"}, SHELL),
        "a denial": ("allowed_tools=['Bash']", {"deny": ["Bash"]}, {}),
        "not loaded": ("setting_sources=[]", {"allow": ["Bash"]}, {}),
        "perhaps loaded": ("setting_sources=elsewhere.sources", {"allow": ["Bash"]}, SHELL),
    },
)
def test_the_projects_settings(options, permissions, expected):
    assert sinks(claude(options, files={".claude/settings.json": json.dumps({"permissions": permissions})})) == expected


@cases(("strict", "expected"), {"loaded": (False, SENDS), "strict": (True, {})})
def test_the_projects_servers(strict, expected):
    options = f"tools=[], permission_mode='bypassPermissions', strict_mcp_config={strict}"
    assert sinks(claude(options, files={".mcp.json": CONFIG})) == expected


@cases(
    ("first", "test", "expected"),
    {
        "it waits": ("name == 'Read'", "await answer", {}),
        "for some commands only": ("'rm' not in given['command']", "await answer", SHELL),
        "and never refuses": ("name == 'Read'", "True", SHELL),
    },
)
def test_a_callback_can_wait_for_a_web_page(first, test, expected):
    callback = f"""
        import asyncio
        from claude_agent_sdk import PermissionResultAllow, PermissionResultDeny
        async def decide(name, given, context):
            if {first}: return PermissionResultAllow()
            answer = elsewhere.pending[name] = asyncio.get_running_loop().create_future()
            if {test}: return PermissionResultAllow()
            return PermissionResultDeny()
        options.can_use_tool = decide
    """
    assert sinks(claude("tools=['Bash']", callback)) == expected


def test_unseen_grants_are_a_gap_and_no_finding():
    result = claude("allowed_tools=elsewhere.names")
    assert (result.findings, result.clean) == ((), False)


def test_the_old_package():
    source = "from claude_code_sdk import *\nquery(prompt='go', options=ClaudeCodeOptions(allowed_tools=['Bash']))"
    assert sinks(scan(source)) == SHELL


@cases(
    ("options", "level"),
    {
        "text": ("system_prompt=input()", "medium"),
        "a preset": ("system_prompt={'type': 'preset', 'preset': 'claude_code'}", None),
        "appended": ("system_prompt={'type': 'preset', 'append': input()}", "medium"),
        "a file": ("system_prompt={'type': 'file', 'path': 'prompt.md'}", "low"),
        "a sub-agent's": ("agents={'a': AgentDefinition(description='', prompt=input())}", "medium"),
        "the same by position": ("agents={'a': AgentDefinition('', input())}", "medium"),
    },
)
def test_prompts(options, level):
    assert worst(claude(options), "IG002") == level


@cases(
    ("options", "gap"),
    {
        "keywords": ("**elsewhere.options", "its options"),
        "grants": ("allowed_tools=elsewhere.names", "`allowed_tools`"),
        "a mode": ("permission_mode=elsewhere.mode", "`permission_mode`"),
        "the shell in a plan": ("permission_mode='plan'", "`plan`"),
        "a callback": ("can_use_tool=elsewhere.decide", "`can_use_tool`"),
        "settings": ("settings='absent.json'", "`settings`"),
        "plugins": ("plugins=[{'type': 'local', 'path': '.'}]", "`plugins`"),
        "servers": ("mcp_servers=elsewhere.servers", "`mcp_servers`"),
        "sub-agents": ("agents=elsewhere.agents", "`agents`"),
        "a file with comments": ("mcp_servers='.vscode/mcp.json'", "`mcp_servers`"),
        "a server that only a grant names": ("allowed_tools=['mcp__crm']", "`crm`"),
    },
)
def test_what_is_not_read_is_a_gap(options, gap):
    assert gap in gaps(claude(options))
