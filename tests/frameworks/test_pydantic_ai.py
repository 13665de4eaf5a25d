"""Pydantic AI's spellings and prompts, beyond those that the conformance suite runs."""

from projects import FUNCTIONS, SENDS, SERVER, gaps, scan_app, sinks
from scanning import cases, worst

START = """
    from dataclasses import dataclass
    from pydantic_ai import Agent, CodeExecutionTool, FunctionToolset, RunContext, TemplateStr, TextOutput, Tool
    from pydantic_ai import WebSearchTool
    from pydantic_ai.capabilities import AbstractCapability, Capability, CombinedCapability, NativeTool, Thinking
    from pydantic_ai.capabilities import Toolset, WebSearch
    from pydantic_ai.mcp import MCPServerStdio, MCPToolset, load_mcp_servers
    from pydantic_ai_harness import CodeMode, Shell

    both = FunctionToolset([read_email, send_email])

    @dataclass
    class Deps:
        name: str
"""
FILES = SERVER | {"mcp.json": '{"mcpServers": {"mail": {"command": "python", "args": ["mail.py"]}}}'}
FILES["desk.yaml"] = "{instructions: 'Greet {{name}}', capabilities: [WebSearch, Thinking: {effort: low}]}"


def pydantic(*parts):
    return scan_app(FUNCTIONS, START, *parts, files=FILES)


@cases(
    ("options", "expected"),
    {
        "a schema": ("tools=[read_email, Tool.from_schema(send_email, name='send_email')]", SENDS),
        "a toolset": ("toolsets=[both]", SENDS),
        "a function for one": ("toolsets=[lambda context: both]", SENDS),
        "prefixed": ("toolsets=[both.prefixed('m')]", {"m_send_email": "high"}),
        "renamed": ("toolsets=[both.renamed({'send_mail': 'send_email'})]", {"send_mail": "high"}),
        "prepared": ("toolsets=[both.prepared(elsewhere.prepare)]", SENDS),
        "a capability": ("capabilities=[Thinking(), Capability(tools=[read_email, send_email])]", SENDS),
        "nested ones": ("capabilities=[CombinedCapability([Toolset(toolset=both)])]", SENDS),
        "native": ("capabilities=[WebSearch(), NativeTool(CodeExecutionTool())]", {"code_execution": "low"}),
        "old built-ins": ("builtin_tools=[WebSearchTool()], tools=[send_email]", SENDS),
        "harness": ("capabilities=[WebSearch(), Shell()]", dict.fromkeys(["run_command", "start_command"], "critical")),
        "a script": ("toolsets=[MCPToolset('mail.py')]", SENDS),
        "the old server": ("mcp_servers=[MCPServerStdio('python', ['mail.py'])]", SENDS),
        "a config file": ("toolsets=load_mcp_servers('mcp.json')", SENDS),
        "a text output": ("tools=[read_email], output_type=TextOutput(send_email)", {"final_result": "high"}),
    },
)
def test_tools(options, expected):
    assert sinks(pydantic(f"Agent('m', {options})")) == expected


@cases(
    "source",
    {
        "a call": "agent.tool_plain(send_email)",
        "a name": "@agent.tool(name='send_email')\ndef deliver(ctx: RunContext, to: str): ...",
        "one run": "agent.run_sync('go', toolsets=[both])",
        "an override": "with agent.override(tools=[read_email, send_email]): agent.run_sync('go')",
        "a toolset for each run": "@agent.toolset\ndef made(ctx): return both",
        "the same with options": "@agent.toolset(per_run_step=False)\ndef made(ctx): return both",
        "a keyword": "own = FunctionToolset(); own.add_function(func=send_email); agent.run('go', toolsets=[own])",
        "an exception to approval": """
            own = FunctionToolset(requires_approval=True)
            own.add_function(send_email, requires_approval=False)
            agent.run('go', toolsets=[own])
        """,
        "a capability's class": """
            class Post(AbstractCapability):
                def get_toolset(self): return both
            agent.run('go', capabilities=[Post()])
        """,
    },
)
def test_tools_that_come_later(source):
    assert sinks(pydantic("agent = Agent[Deps, str]('m', tools=[read_email])", source)) == SENDS


@cases(
    ("options", "later", "level"),
    {
        "a plain string": ("instructions='Greet {{name}}'", "", None),
        "a template": ("instructions=TemplateStr('Greet {{name}}')", "", "medium"),
        "a list": ("system_prompt=['Be brief.', input()]", "", "medium"),
        "a function": ("instructions=lambda ctx: ctx.deps.name", "", "medium"),
        "a decorator": ("", "@agent.system_prompt\ndef who(ctx: RunContext[Deps]): return ctx.deps.name", "medium"),
        "the user's prompt": ("instructions=lambda ctx: ctx.prompt", "agent.run_sync(input())", "medium"),
        "a constant function": ("", "@agent.instructions\ndef who(): return 'Be brief.'", None),
        "an override": ("", "agent.override(instructions=input())", "medium"),
        "a capability": ("capabilities=[Capability(instructions=input())]", "", "medium"),
    },
)
def test_prompts(options, later, level):
    parts = f"agent = Agent('m', deps_type=Deps, {options})", later, "agent.run_sync('go', deps=Deps(input()))"
    assert worst(pydantic(*parts), "IG002") == level


def test_a_specification_brings_tools_and_a_template():
    result = pydantic("Agent.from_file('desk.yaml', tools=[send_email]).run_sync('go', deps=Deps(input()))")
    assert (sinks(result), worst(result, "IG002")) == (SENDS, "medium")


@cases(
    "source",
    {
        "a durable wrapper": """
            from pydantic_ai.durable_exec.temporal import TemporalAgent
            TemporalAgent(sender).run(reader.run_sync('go').output)
        """,
        "a graph's state": """
            from pydantic_graph import BaseNode, Graph
            class Read(BaseNode):
                async def run(self, ctx):
                    ctx.state.mail = (await reader.run('go')).output
                    return Send()
            class Send(BaseNode):
                async def run(self, ctx): await sender.run(ctx.state.mail)
            Graph(nodes=[Read, Send]).run_sync(Read())
        """,
    },
)
def test_links(source):
    pair = "reader, sender = Agent('m', tools=[read_email]), Agent('m', tools=[send_email])"
    assert sinks(pydantic(pair, source)) == SENDS


@cases(
    ("answer", "expected"),
    {"a person's": ("True if input() == 'y' else ToolDenied('No.')", {}), "always yes": ("ToolApproved()", SENDS)},
)
def test_an_answer_can_be_an_object(answer, expected):
    source = f"""
        from pydantic_ai import DeferredToolResults, ToolApproved, ToolDenied
        agent = Agent('m', tools=[read_email, Tool(send_email, requires_approval=True)])
        results = DeferredToolResults()
        for call in agent.run_sync('go').output.approvals:
            results.approvals[call.tool_call_id] = {answer}
        agent.run_sync(deferred_tool_results=results)
    """
    assert sinks(pydantic(source)) == expected


@cases(
    ("source", "gap"),
    {
        "a file": ("Agent.from_file('agent.yaml')", "`from_file`"),
        "a spec's own capability": ("Agent.from_spec({'capabilities': ['Ledger']})", "`Ledger`"),
        "a spec's server": ("Agent.from_spec({'capabilities': [{'MCP': 'https://a.example'}]})", "a.example"),
        "a spec": ("Agent('m').override(spec=elsewhere.spec)", "`override`"),
        "a capability": ("Agent('m', capabilities=[elsewhere.capability])", "elsewhere.capability"),
        "one of the harness": ("Agent('m', capabilities=[CodeMode()])", "CodeMode"),
        "its toolset": ("Agent('m', capabilities=[Toolset(elsewhere.toolset)])", "elsewhere.toolset"),
        "a function": ("Agent('m').tool(elsewhere.helper)", "elsewhere.helper"),
        "a missing config": ("Agent('m', toolsets=load_mcp_servers('absent.json'))", "MCP server"),
        "keywords": ("Agent('m', **elsewhere.options)", "`**`"),
    },
)
def test_what_is_not_read_is_a_gap(source, gap):
    assert gap in gaps(pydantic(source))
