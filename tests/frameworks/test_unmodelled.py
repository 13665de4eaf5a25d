"""What no reader models is reported, and odd arguments do not stop a scan."""

import pytest
from projects import FUNCTIONS
from scanning import cases, scan


@cases(
    ("name", "imports"),
    {
        "Agno": ("Agno", "from agno.agent import Agent; import phi.agent"),
        "AutoGen": ("AutoGen", "import autogen; from autogen_agentchat.agents import AssistantAgent"),
        "LlamaIndex": ("LlamaIndex", "from llama_index.core.agent.workflow import FunctionAgent"),
        "Semantic Kernel": ("Semantic Kernel", "import semantic_kernel as sk"),
        "smolagents": ("smolagents", "from smolagents import CodeAgent"),
        "Strands": ("Strands", "from strands import Agent; from strands_tools import shell"),
    },
)
def test_a_framework_gives_one_diagnostic(name, imports):
    result = scan(imports, files={"more.py": imports})
    (diagnostic,) = result.diagnostics
    assert (diagnostic.file, diagnostic.kind, diagnostic.subject) == ("app.py", "framework", name)
    assert not result.clean


@cases(
    "files",
    {
        "retrieval alone": {"app.py": "from llama_index.core import VectorStoreIndex"},
        "a module of the project": {"app.py": "import strands", "strands.py": ""},
    },
)
def test_a_namesake_gives_none(files):
    assert not scan(files=files).diagnostics


@pytest.mark.parametrize("path", ["desk/root_agent.yaml", "desk/crew.jsonc", "desk/crew.json"])
def test_an_agent_file_is_reported(path):
    result = scan(files={"other.py": "", "desk/agents/clerk.json": "{}", "films/crew.json": "[]", path: "{}"})
    assert [each.file for each in result.diagnostics] == [path]


CALLS = {
    "crewai": """
        a = Agent(role=X, goal=X, tools=X, mcps=X, config=X, memory=X, knowledge_sources=X, tools_requiring_approval=X)
        t = Task(description=X, agent=X, tools=X, context=X, config=X)
        Crew(agents=[a, X], tasks=[t, X], process=X, manager_agent=X).kickoff(X)
        hooks.before_tool_call(tools=X, agents=X)(X); project.CrewBase(X); project.agent(X); a.kickoff()
    """,
    "google.adk": """
        held = [McpToolset(connection_params=X, tool_filter=X), AgentTool(X), FunctionTool(X), FunctionTool(), X]
        a = Agent(name=X, instruction=X, tools=held, sub_agents=X, output_key=X, before_tool_callback=X)
        Workflow(edges=[X, (X, a, X)]); Workflow(edges=X); a.clone(X); Runner(agent=X, app=X, plugins=X).run(X)
    """,
    "pydantic_ai": """
        held = [MCPToolset(X), MCPServerStdio(), FunctionToolset(X).renamed(X).prefixed(X).filtered(X)]
        held += [FilteredToolset()]
        a = Agent(X, tools=[Tool(X), Tool()], toolsets=held, capabilities=X, output_type=X, instructions=TemplateStr(X))
        a.tool(X); a.toolset(X); a.instructions(X); a.override(toolsets=X); a.run(X, deferred_tool_results=X, deps=X)
    """,
    "agent_framework": """
        held = [MCPStdioTool(X, X, approval_mode=X, allowed_tools=X), tool(X), tool(), FunctionTool(name=X, func=X)]
        a = Agent(X, X, tools=held, middleware=X, context_providers=X, default_options=X); a.run(X, options=X)
        WorkflowBuilder(X).add_edge(X, a).add_chain(X).add_edge().register_agent(X).with_request_info(agents=X)
        create_harness_agent(X, background_agents=X, auto_approval_rules=X, file_access_store=X)
    """,
    "claude_agent_sdk": """
        own = {'a': create_sdk_mcp_server(X, X, X), 'b': X}
        query(options=ClaudeAgentOptions(tools=X, allowed_tools=[X, 'mcp__', '(', ''], mcp_servers=own, agents=X))
        query(options=ClaudeAgentOptions(mcp_servers=X, hooks={'PreToolUse': X}, settings=X, extra_args=X, sandbox=X))
        ClaudeSDKClient(X).set_permission_mode(X)
    """,
    "fastmcp": """
        s = FastMCP(X, tools=X, providers=X); s.tool(X); s.tool(annotations=X)(send_email); s.add_tool(); s.mount()
        s.mount(X, X); s.disable(names=X); s.enable(X); create_proxy(X); Server(X, on_list_tools=lambda: X)
        Client(s, elicitation_handler=X, mode=X)
    """,
}
ODD = "None", "3", "''", "'{'", "[[], None]", "{1: {}}", "LOOP", "send_email", "Own", "Own()", "elsewhere.x"
OWN = "class Own: ...\nLOOP = []; LOOP.append({'servers': LOOP, 'tools': LOOP})"


@pytest.mark.parametrize("package", CALLS)
def test_odd_arguments(package):
    for odd in ODD:
        result = scan(FUNCTIONS, OWN, f"from {package} import *\nX = {odd}", CALLS[package])
        assert result.agents or result.servers, odd
