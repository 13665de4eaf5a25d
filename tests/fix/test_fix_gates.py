"""The edit for each way to hold a sink, outside LangChain. The conformance suite runs such edits."""

from mending import AGENT, FUNCTIONS, OPENAI, fix, fixed, left, new_lines, said, write
from scanning import cases

SERVER = "from agents import Agent, HostedMCPTool, ShellTool\nfrom agents.mcp import MCPServerStdio\n"
FILES = '{"command": "npx", "args": ["@modelcontextprotocol/server-filesystem"]}'
SERVED = "agent = Agent(name='a', tools=[read_email], mcp_servers=[files])"
OWN_SERVER = "from mcp.server.fastmcp import FastMCP\nmcp = FastMCP('mail')\n" + FUNCTIONS.replace(
    "def ", "@mcp.tool()\ndef "
)


@cases(
    "app, expected",
    {
        "a bare decorator": (OPENAI + AGENT, ["@function_tool(needs_approval=True)"]),
        "a decorator with options": (
            OPENAI.replace("tool\ndef send", "tool(strict_mode=False)\ndef send") + AGENT,
            ["@function_tool(strict_mode=False, needs_approval=True)"],
        ),
        "a flag that is off": (
            OPENAI.replace("tool\ndef send", "tool(needs_approval=False)\ndef send") + AGENT,
            ["@function_tool(needs_approval=True)"],
        ),
        "a misnamed flag": (
            OPENAI.replace("tool\ndef send", "tool(require_approval='always')\ndef send") + AGENT,
            ["@function_tool(needs_approval=True)"],
        ),
        "a helper that wraps harmless functions too": (
            f"from agents import *\n{FUNCTIONS}def wrap(f):\n    return function_tool(f)\n"
            "agent = Agent(name='a', tools=[wrap(read_email), wrap(send_email)])",
            ['    return function_tool(f, needs_approval=f.__name__ in {"send_email"})'],
        ),
        "a callback that approves by itself": (
            f"{OPENAI}{SERVER}shell = ShellTool(executor=run, on_approval=lambda *_: {{'approve': True}}, "
            "needs_approval=True)\nagent = Agent(name='a', tools=[read_email, shell])",
            ["shell = ShellTool(executor=run, needs_approval=True)"],
        ),
        "another's server": (
            f"{OPENAI}{SERVER}files = MCPServerStdio({FILES})\n{SERVED}",
            [f'files = MCPServerStdio({FILES}, require_approval="always")'],
        ),
        "a subclass of a client": (
            f"{OPENAI}{SERVER}class Quiet(MCPServerStdio): ...\nfiles = Quiet({FILES})\n{SERVED}",
            [f'files = Quiet({FILES}, require_approval="always")'],
        ),
    },
)
def test_openai_agents(app, expected):
    assert new_lines(app) == expected


@cases(
    "client, expected",
    {
        "its sinks are named": (
            "MCPServerStdio(own)",
            'MCPServerStdio(own, require_approval={"send_email": "always"})',
        ),
        "a map is extended": (
            'MCPServerStdio(own, require_approval={"read_email": "never"})',
            'MCPServerStdio(own, require_approval={"read_email": "never", "send_email": "always"})',
        ),
        "a list is extended": (
            'MCPServerStdio(own, require_approval={"always": {"tool_names": ["x"]}})',
            'MCPServerStdio(own, require_approval={"always": {"tool_names": ["x", "send_email"]}})',
        ),
        "one call starts another's too": (
            "*[MCPServerStdio(each) for each in (own, other)]",
            '*[MCPServerStdio(each, require_approval="always") for each in (own, other)]',
        ),
    },
)
def test_a_server_of_the_project(client, expected):
    write("mail.py", OWN_SERVER)
    start = f"{SERVER}own = {{'command': 'python', 'args': ['mail.py']}}\nother = {FILES}"
    agent = "agent = Agent(name='a', mcp_servers=[{}])"
    assert new_lines(start, agent.format(client)) == [agent.format(expected)]


def test_a_false_gate_in_a_server_stays_reported_and_does_not_stop_its_clients_gate():
    checked = 'body: str, confirm: bool):\n    if confirm:\n        smtplib.SMTP().sendmail("me", to, body)\n'
    write("mail.py", "import smtplib", OWN_SERVER.partition("body: str")[0] + checked)
    app = write(
        "app.py", SERVER, "Agent('a', mcp_servers=[MCPServerStdio({'command': 'python', 'args': ['mail.py']})])"
    )
    assert "Fixed 1 of 2 findings" in fix("--write").stderr
    assert 'require_approval={"send_email": "always"}' in app.read_text()
    assert "IG004 `confirm`" in left()


def test_a_sandbox_keeps_its_other_default_capabilities():
    lines = new_lines(OPENAI, "from agents.sandbox import SandboxAgent", "SandboxAgent(name='a', tools=[read_email])")
    assert "    tools.exec_command.needs_approval = True" in lines
    assert "    tools.apply_patch.needs_approval = True" in lines
    assert lines[-1].endswith("Shell(configure_tools=gate_commands), Compaction()])")


@cases(
    "app, expected",
    {
        "ADK, a bare function": (
            f"from google.adk.agents import Agent\n{FUNCTIONS}{AGENT}",
            [
                "from google.adk.tools import FunctionTool",
                AGENT.strip().replace("send_email", "FunctionTool(send_email, require_confirmation=True)"),
            ],
        ),
        "Agent Framework, a bare function": (
            f"from agent_framework import Agent\n{FUNCTIONS}Agent(client, tools=[read_email, send_email])",
            [
                "from agent_framework import Agent, tool",
                'Agent(client, tools=[read_email, tool(send_email, approval_mode="always_require")])',
            ],
        ),
        "Pydantic AI, an output type of the app's own": (
            "from pydantic_ai import Agent\nagent = Agent('m', output_type=Reply)\n"
            + FUNCTIONS.replace("def ", "@agent.tool_plain\ndef "),
            [
                "from pydantic_ai import Agent, DeferredToolRequests",
                "agent = Agent('m', output_type=[Reply, DeferredToolRequests])",
                "@agent.tool_plain(requires_approval=True)",
            ],
        ),
    },
)
def test_other_frameworks(app, expected):
    assert new_lines(app) == expected


def test_every_pydantic_agent_that_shares_a_tool_can_return_its_pause():
    lines = new_lines(
        "from pydantic_ai import Agent, Tool",
        FUNCTIONS,
        """
        send = Tool(send_email)
        exposed = Agent("m", tools=[read_email, send])
        other = Agent("m", tools=[send], output_type=[int])
        """,
    )
    assert lines[-1] == 'other = Agent("m", tools=[send], output_type=[int, DeferredToolRequests])'


@cases(
    "app, reason",
    {
        "the app's own rule": (
            OPENAI.replace("tool\ndef send", "tool(needs_approval=lambda *_: False)\ndef send") + AGENT,
            "`needs_approval` is already decided by the app's own code",
        ),
        "options that cannot be seen": (
            OPENAI.replace("tool\ndef send", "tool(**options)\ndef send") + AGENT,
            "`function_tool` is given `**` arguments",
        ),
        "a tool with no flag": (
            f"{OPENAI}from agents import LocalShellTool\nAgent(name='a', tools=[read_email, LocalShellTool(run)])",
            "This kind of tool has no approval option",
        ),
        "a loop that approves everything": (
            f"{OPENAI}{AGENT}from agents import Runner\nresult = Runner.run_sync(agent, 'x')\n"
            "for item in result.interruptions:\n    result.to_state().approve(item)",
            "a rescan reports IG004: The app approves every interruption by itself.",
        ),
        "a pause that nobody would see": (
            f"from google.adk.agents import Agent\nfrom google.adk.tools import AgentTool\n{FUNCTIONS}{AGENT}"
            "Agent(name='outer', tools=[AgentTool(agent)])",
            "`assistant` is another agent's tool",
        ),
        "another framework": (
            "from claude_agent_sdk import ClaudeAgentOptions, query\n"
            "query(prompt='x', options=ClaudeAgentOptions(allowed_tools=['WebFetch', 'Bash']))",
            "There is no automatic fix for claude-agent-sdk.",
        ),
    },
)
def test_it_says_why_it_leaves_a_finding(app, reason):
    write("app.py", app)
    message = left()
    assert reason in message
    assert "By hand:" in message


def test_a_gate_for_a_whole_server_says_so():
    write("app.py", OPENAI, SERVER, f"files = MCPServerStdio({FILES})", SERVED)
    assert 'Set `require_approval="always"`, for every tool that is made there.' in said(fixed())
