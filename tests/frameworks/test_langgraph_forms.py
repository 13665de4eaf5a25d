"""The ways to write an agent and a tool with LangGraph, LangChain and Deep Agents."""

from scanning import cases, found, scan, tools, worst

START = """
    from langchain.agents import create_agent
    from langchain_core.tools import BaseTool, StructuredTool, Tool, tool
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, MessageGraph, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition

    @tool
    def read_email(): ...

    @tool
    def send_email(to: str, body: str): ...

    def deliver(to: str, body: str): ...

    both = [read_email, send_email]
    llm = ChatOpenAI()
"""
PLANNERS = ("tool_calling", "openai_tools", "openai_functions", "structured_chat", "json_chat", "xml", "react")


@cases(
    "source",
    {
        "create_agent": "create_agent(llm, both)",
        "create_react_agent": "create_react_agent(model='openai:gpt-4o', tools=both)",
        "a ToolNode as tools": "create_react_agent(llm, ToolNode(both))",
        "deep agent": "from deepagents import create_deep_agent\ncreate_deep_agent(llm, both)",
        "initialize_agent": "from langchain.agents import initialize_agent\ninitialize_agent(both, llm)",
        "supervisor": "from langgraph_supervisor import *\ncreate_supervisor([], model=llm, tools=both)",
        "the executor's tools run": """
        from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
        AgentExecutor.from_agent_and_tools(create_tool_calling_agent(llm, [read_email], 'Help'), both)
    """,
        "graph": """
        def chat(state):
            return {'messages': [llm.bind_tools(both).invoke(state['messages'])]}
        graph = StateGraph(MessagesState)
        graph.add_node(chat)
        graph.add_node('tools', ToolNode(both))
        graph.add_conditional_edges('chat', tools_condition)
        graph.add_edge('tools', 'chat')
    """,
        "chained graph": """
        bound = llm.bind_tools(tools=both)
        (StateGraph(MessagesState)
            .add_node('chat', lambda state: {'messages': bound.invoke(state['messages'])})
            .add_node(ToolNode(both))
            .add_conditional_edges('chat', tools_condition)
            .add_edge('tools', 'chat')
            .compile())
    """,
        "MessageGraph": """
        graph = MessageGraph()
        graph.add_node('chat', llm.bind_tools(both))
        graph.add_node('tools', ToolNode(both))
        graph.add_conditional_edges('chat', tools_condition)
        graph.add_edge('tools', 'chat')
    """,
        "hand-written tool node": """
        by_name = {each.name: each for each in both}
        def act(state):
            return {'messages': [by_name[c['name']].invoke(c['args']) for c in state['messages'][-1].tool_calls]}
        graph = StateGraph(MessagesState)
        graph.add_node('chat', lambda state: {'messages': [llm.bind_tools(both).invoke(state['messages'])]})
        graph.add_node(act)
        graph.add_edge('chat', 'act')
        graph.add_edge('act', 'chat')
    """,
        "hand-written loop": """
        messages = [input()]
        while (reply := llm.bind_tools(both).invoke(messages)).tool_calls:
            for call in reply.tool_calls:
                messages.append({t.name: t for t in both}[call['name']].invoke(call))
    """,
        "graph built by a class": """
        class Assistant:
            async def setup(self):
                self.tools = both
                self.model = llm.bind_tools(self.tools)
                await self.build()
            def chat(self, state):
                return {'messages': [self.model.invoke(state['messages'])]}
            async def build(self):
                graph = StateGraph(MessagesState)
                graph.add_node('chat', self.chat)
                graph.add_node('tools', ToolNode(tools=self.tools))
                graph.add_conditional_edges('chat', lambda state: 'tools', {'tools': 'tools'})
                graph.add_edge('tools', 'chat')
    """,
    },
)
def test_an_agent_holds_its_tools(source):
    result = scan(START, source)
    assert found(result, "IG001") == {"send_email": "high"}
    assert result.agents_seen == 1


@cases("package", {"old path": "langchain", "new path": "langchain_classic"})
@cases("planner", {each: f"create_{each}_agent" for each in PLANNERS})
def test_an_executor_is_one_agent_with_its_planner(package, planner):
    imports = f"from {package}.agents import AgentExecutor, {planner}"
    result = scan(START, imports, f"AgentExecutor(agent={planner}(llm, both, 'Help'), tools=both)")
    assert (found(result, "IG001"), result.agents_seen) == ({"send_email": "high"}, 1)


@cases(
    "package, call, sink",
    {
        "pandas": ("langchain_experimental.agents", "create_pandas_dataframe_agent(llm, [])", "critical"),
        "csv": ("langchain_experimental.agents.agent_toolkits", "create_csv_agent(llm, 'a.csv')", "critical"),
        "python": (
            "langchain_experimental.agents.agent_toolkits",
            "create_python_agent(llm, PythonREPLTool())",
            "critical",
        ),
        "sql": ("langchain_community.agent_toolkits", "create_sql_agent(llm, db=None)", "high"),
    },
)
def test_a_ready_made_agent_holds_a_sink(package, call, sink):
    imports = f"from langchain_experimental.tools import PythonREPLTool\nfrom {package} import {call.split('(')[0]}"
    (agent,) = scan(START, imports, call).agents
    assert {each.sink.level for each in agent.tools if each.sink} == {sink}


def test_a_graph_with_no_model_is_no_agent():
    assert not scan(START, "StateGraph(dict).add_node('count', lambda state: {'n': 1}).compile()").agents


@cases(
    "source, name",
    {
        "Tool": ("t = Tool('notify', deliver, 'Notifies')", "notify"),
        "Tool.from_function": ("t = Tool.from_function(deliver, 'notify', 'Notifies')", "notify"),
        "Tool, old path": ("from langchain.agents import Tool as T\nt = T(name='x', func=deliver)", "x"),
        "Tool from langchain.tools": ("from langchain.tools import Tool as T\nt = T(name='x', func=deliver)", "x"),
        "Tool from community": ("from langchain_community.tools import Tool as T\nt = T(name='x', func=deliver)", "x"),
        "tool from langchain.tools": ("from langchain.tools import tool as wrap\nt = wrap(deliver)", "deliver"),
        "named decorator": ("@tool('notify')\ndef t(): ...", "notify"),
        "decorator with options": ("@tool(parse_docstring=True)\ndef t(): ...", "t"),
        "StructuredTool": ("t = StructuredTool.from_function(deliver)", "deliver"),
        "StructuredTool, async": ("t = StructuredTool.from_function(coroutine=deliver)", "deliver"),
        "StructuredTool, named": ("t = StructuredTool.from_function(deliver, None, 'notify')", "notify"),
        "subclass": ("class T(BaseTool):\n    name: str = 'notify'\n    def _run(self, x): ...\nt = T()", "notify"),
        "retriever": ("from langchain.tools.retriever import *\nt = create_retriever_tool(None, 'kb', 'Finds')", "kb"),
        "bare function": ("t = deliver", "deliver"),
        "bound method": ("class M:\n    def post(self, text): ...\nt = M().post", "post"),
        "provider dict": ("t = {'type': 'web_search'}", "web_search"),
        "runnable": ("from langchain_core.runnables import *\nt = RunnableLambda(deliver).as_tool(name='x')", "x"),
    },
)
def test_a_tool_has_the_name_that_the_model_sees(source, name):
    assert tools(scan(START, source, "create_agent(llm, [t])")) == {name}


@cases(
    "source, level",
    {
        "load_tools": ("create_agent(llm, load_tools(['ddg-search', 'terminal']))", "critical"),
        "load_tools, requests": ("create_agent(llm, load_tools(['requests_all']))", "high"),
        "load_tools, no sink": ("create_agent(llm, load_tools(['serpapi', 'wikipedia']))", None),
        "a wrapper's method": ("create_agent(llm, [Tool('a', GoogleSerperAPIWrapper().run, 'A'), send_email])", "high"),
        "a REPL's method": ("create_agent(llm, [Tool('a', PythonREPL().run, 'A'), read_email])", "critical"),
        "provider search": ("create_agent(llm, [{'type': 'web_search'}, send_email])", "high"),
        "shell middleware": ("create_agent(llm, [read_email], middleware=[ShellToolMiddleware()])", "critical"),
        "shell in Docker": (
            "shell = ShellToolMiddleware(execution_policy=DockerExecutionPolicy())\n"
            "create_agent(llm, [read_email], middleware=[shell])",
            "medium",
        ),
        "Claude's shell": (
            "create_agent(llm, [read_email], middleware=[claude.ClaudeBashToolMiddleware()])",
            "critical",
        ),
        "file search": ("create_agent(llm, [send_email], middleware=[FilesystemFileSearchMiddleware()])", "high"),
        "to-do list": ("create_agent(llm, [read_email], middleware=[TodoListMiddleware()])", None),
        "editor on disk": ("create_agent(llm, middleware=[claude.FilesystemClaudeTextEditorMiddleware()])", "medium"),
        "memory on disk": ("create_agent(llm, middleware=[claude.FilesystemClaudeMemoryMiddleware()])", "medium"),
        "editor in state": (
            "create_agent(llm, [read_email], middleware=[claude.StateClaudeTextEditorMiddleware()])",
            None,
        ),
        "deep, in state": ("create_deep_agent(llm, [read_email])", None),
        "deep, on disk": ("create_deep_agent(llm, backend=backends.FilesystemBackend(root_dir='.'))", "high"),
        "deep, local shell": ("create_deep_agent(llm, backend=backends.LocalShellBackend())", "critical"),
        "deep, sandbox": ("create_deep_agent(llm, [read_email], backend=DaytonaSandbox(sandbox=None))", "medium"),
        "deep, files narrowed": (
            "files = FilesystemMiddleware(backend=backends.FilesystemBackend(), tools=['read_file'])\n"
            "create_agent(llm, middleware=[files])",
            None,
        ),
    },
)
def test_built_in_tools(source, level):
    imports = """
        from deepagents import FilesystemMiddleware, backends, create_deep_agent
        from langchain.agents import load_tools
        from langchain.agents.middleware import (
            DockerExecutionPolicy, FilesystemFileSearchMiddleware, ShellToolMiddleware, TodoListMiddleware)
        from langchain_anthropic import middleware as claude
        from langchain_community.utilities import GoogleSerperAPIWrapper
        from langchain_daytona import DaytonaSandbox
        from langchain_experimental.utilities import PythonREPL
    """
    assert worst(scan(START, imports, source), "IG001") == level
