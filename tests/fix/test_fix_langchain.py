"""The edits for LangChain, LangGraph and Deep Agents. The conformance suite runs such edits."""

from pathlib import Path

from mending import FUNCTIONS, fix, fixed, new_lines, said, write
from scanning import cases, notebook

TOOLS = "from langchain_core.tools import tool\n" + FUNCTIONS.replace("def ", "@tool\ndef ")
TOOLS += "tools = [read_email, send_email]\n"
FACTORIES = """
from deepagents import create_deep_agent
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware as Ask
from langchain_community.tools import ShellTool
from langgraph.prebuilt import create_react_agent
"""
GRAPH = """
from langchain_community.tools import ShellTool
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
def think(state):
    return {"messages": [ChatOpenAI().bind_tools(tools).invoke(state["messages"])]}
graph = StateGraph(MessagesState)
graph.add_node(think)
graph.add_edge(START, "think")
graph.add_edge("think", "act")
graph.add_edge("act", "think")
"""
QUESTION = [
    '    if interrupt({"tool": "send_email", "args": {"to": to, "body": body}}) != "yes":',
    '        return "A person refused this call."',
]
SEND = '{"send_email": True}'
STOP = 'interrupt_before=["tools"]'


@cases(
    "factory, before, after",
    {
        "new middleware": ("create_agent", "name='a'", f"name='a', middleware=[Ask(interrupt_on={SEND})]"),
        "beside other middleware": ("create_agent", "middleware=[log]", f"middleware=[log, Ask(interrupt_on={SEND})]"),
        "a map is extended": (
            "create_agent",
            'middleware=[Ask({"read_email": True})]',
            'middleware=[Ask({"read_email": True, "send_email": True})]',
        ),
        "switched off": ("create_agent", 'middleware=[Ask({"send_email": False})]', f"middleware=[Ask({SEND})]"),
        "a misspelling": ("create_agent", 'middleware=[Ask({"send_mail": True})]', f"middleware=[Ask({SEND})]"),
        "a glob": ("create_agent", 'middleware=[Ask({"send_*": True})]', f"middleware=[Ask({SEND})]"),
        "a list for a map": ("create_agent", 'middleware=[Ask(["send_email"])]', f"middleware=[Ask({SEND})]"),
        "no decisions": ("create_agent", 'middleware=[Ask({"send_email": {}})]', f"middleware=[Ask({SEND})]"),
        "a map with no middleware": ("create_agent", f"interrupt_on={SEND}", f"middleware=[Ask(interrupt_on={SEND})]"),
        "a stop after the tools": ("create_agent", 'interrupt_after=["tools"]', STOP),
        "a stop at a tool's name": ("create_react_agent", 'interrupt_before=["send_email"]', STOP),
        "a stop that is no list": ("create_react_agent", 'interrupt_before="tools"', STOP),
        "a stop elsewhere": ("create_react_agent", 'interrupt_before=["agent"]', 'interrupt_before=["agent", "tools"]'),
        "a deep agent": ("create_deep_agent", "name='a'", f"name='a', interrupt_on={SEND}"),
        "a subagent with its own map": (
            "create_deep_agent",
            "subagents=[{'name': 's', 'interrupt_on': {}}]",
            f"subagents=[{{'name': 's', 'interrupt_on': {SEND}}}], interrupt_on={SEND}",
        ),
    },
)
def test_factories(factory, before, after):
    assert new_lines(FACTORIES, TOOLS, f"{factory}(model, tools, {before})") == [f"{factory}(model, tools, {after})"]


def test_a_factory_is_told_from_the_calls_chained_to_it():
    lines = new_lines(FACTORIES, TOOLS, "agent = create_deep_agent(\n    model,\n    tools,\n).with_config(tags=[])")
    assert lines == [f"    interrupt_on={SEND},"]


def test_a_long_new_map_gets_a_line_for_each_tool():
    names = ["delete_account", "issue_refund", "run_shell_command", "send_email"]
    more = "".join(f"@tool\ndef {name}(target: str): ...\n" for name in names[:3])
    lines = new_lines(FACTORIES, TOOLS, more, f"create_deep_agent(\n  model,\n  [read_email, {', '.join(names)}],\n)")
    assert (lines[0], lines[-1]) == ("  interrupt_on={", "  },")
    assert lines[1:-1] == [f'      "{name}": True,' for name in names]


def test_agents_that_share_a_middleware_are_named():
    agents = "create_agent(m, tools, middleware=[ask])\ncreate_agent(m, [send_email], middleware=[ask], name='other')"
    write("app.py", FACTORIES, TOOLS, "ask = Ask({})", agents)
    assert "These agents share it, and will pause too: `other`" in said(fixed())


def test_a_tool_of_the_project_asks_for_itself():
    lines = new_lines(TOOLS, GRAPH, 'graph.add_node("act", ToolNode(tools))', "graph.compile()")
    assert lines == ["from langgraph.types import interrupt", *QUESTION]


def test_a_node_of_the_apps_own_is_told_not_to_catch_the_question():
    node = 'def act(state):\n    return [each.invoke(state["messages"][-1].tool_calls[0]) for each in tools]'
    write("app.py", TOOLS, GRAPH, node, "graph.add_node(act)", "graph.compile(**options)")
    assert "must let the `GraphInterrupt` that it raises through" in said(fixed())


def test_what_a_graph_injects_is_not_put_in_the_question():
    injected = TOOLS.replace("body: str", "body: str, config: RunnableConfig, state: Annotated[dict, InjectedState]")
    assert new_lines(FACTORIES, injected, "create_react_agent(model, tools)")[-2:] == QUESTION


@cases(
    "tools",
    {
        "a library's sink beside it": TOOLS + "tools.append(ShellTool())",
        "a decorator that may catch the pause": TOOLS.replace("def send", "@tenacity.retry\ndef send"),
        "it is also called outside the graph": TOOLS + "send_email.invoke({})",
        "it must return a pair": TOOLS.replace("@tool\ndef send", "@tool(response_format='x')\ndef send"),
    },
)
def test_a_breakpoint_stands_in_for_a_question(tools):
    lines = new_lines(FACTORIES, "import tenacity", tools, "create_react_agent(model, tools)")
    assert lines == [f"create_react_agent(model, tools, {STOP})"]


def test_no_agent_asks_twice_for_a_shared_tool():
    agents = "create_react_agent(m, tools)\ncreate_react_agent(m, [*tools, ShellTool()])"
    assert [STOP in line for line in new_lines(FACTORIES, TOOLS, agents)] == [True, True]


def test_a_breakpoint_names_the_node_that_runs_the_sink_wherever_the_graph_is_compiled():
    nodes = 'for name, held in {"tools": [read_email], "act": tools}.items():\n    graph.add_node(name, ToolNode(held))'
    write("graph.py", TOOLS, GRAPH, "tools = [read_email, ShellTool()]", nodes)
    write("app.py", "from graph import graph\nagent = graph.compile(checkpointer=None)")
    assert "is given no checkpointer" in said(fixed())
    assert Path("app.py").read_text().endswith('graph.compile(checkpointer=None, interrupt_before=["act"])\n')


def test_a_graph_is_compiled_in_a_later_cell():
    nodes = 'tools = [read_email, ShellTool()]\ngraph.add_node("act", ToolNode(tools))'
    path = write("app.ipynb", notebook([TOOLS, GRAPH, nodes, "graph.compile(saver)"]))
    assert "checkpointer here" not in said(fixed())
    assert r"graph.compile(saver, interrupt_before=[\"act\"])" in path.read_text()


def test_a_gate_that_fails_does_not_cost_its_agent_the_others():
    # This node asks a model and acts on the answer, so a stop before it comes too early.
    node = """
        import os
        def shell(state):
            os.system(ChatOpenAI().invoke(state["messages"]).content)
        tools = [read_email, ShellTool()]
        graph.add_node(shell)
        graph.add_edge("act", "shell")
        graph.add_node("act", ToolNode(tools))
        graph.compile()
    """
    path = write("app.py", TOOLS, GRAPH, node)
    assert "Fixed 1 of 2 findings" in fix("--write").stderr
    assert path.read_text().endswith('graph.compile(interrupt_before=["act"])\n')


def test_an_executor_gets_a_handler_on_its_sink_alone():
    lines = new_lines(TOOLS, "from langchain.agents import AgentExecutor", "AgentExecutor(agent=planner, tools=tools)")
    assert list(filter(None, lines)) == [
        "from langchain_community.callbacks import HumanApprovalCallbackHandler",
        "send_email.callbacks = [HumanApprovalCallbackHandler()]",
    ]
