"""Graphs with no middleware: a question in the project's own tool, or a breakpoint before the node that runs it."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from agentic_guard.fix.code import Code, Function, argument, quoted
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError
from agentic_guard.ir import Agent

_SETUP = """
agent.checkpointer = agent.checkpointer or InMemorySaver()
config = {"configurable": {"thread_id": "1"}}  # One for each conversation.
"""
_INJECTED_NAMES = frozenset(["self", "cls", "callbacks", "run_manager", "runtime"])
_INJECTED_TYPES = ("Injected", "RunnableConfig", "ToolRuntime", "BaseStore")
_MAX_NODES = 3
"""Each node that is tried can cost a rescan."""


def resume(title: str, advice: str, code: str) -> Resume:
    imports, _, loop = code.rpartition("\n\n")
    lines = sorted(["from langgraph.checkpoint.memory import InMemorySaver", *imports.splitlines()])
    advice = f"The run now returns early at the gate. {advice} (in async code, with `ainvoke` and `aget_state`):"
    return Resume(title, advice, "\n".join([*lines, _SETUP + loop]))


QUESTION = resume(
    "LangGraph `interrupt`",
    "A resumed node starts again, with any tools that it ran in parallel. Answer each question",
    """\
from langgraph.types import Command

result = agent.invoke(request, config)
while pauses := agent.get_state(config).interrupts:
    answers = {pause.id: "yes" if input(f"Allow {pause.value}? [y/N] ") == "y" else "no" for pause in pauses}
    result = agent.invoke(Command(resume=answers), config)
""",
)
BEFORE_TOOLS = resume(
    "LangGraph breakpoint before tools",
    "It stops for every tool of that node. Resume it, and answer the calls that a person refuses",
    """\
from langchain_core.messages import ToolMessage

result = agent.invoke(request, config)
while (state := agent.get_state(config)).next:
    calls = state.values["messages"][-1].tool_calls
    if input(f"Allow {calls}? [y/N] ") != "y":
        refusals = [ToolMessage("A person refused this call.", tool_call_id=call["id"]) for call in calls]
        agent.update_state(config, {"messages": refusals}, as_node=state.next[0])
    result = agent.invoke(None, config)
""",
)
BEFORE_NODE = resume(
    "LangGraph breakpoint",
    "Resume it only if a person agrees",
    """\
result = agent.invoke(request, config)
while (state := agent.get_state(config)).next and input(f"Run {state.next} on {state.values}? [y/N] ") == "y":
    result = agent.invoke(None, config)
""",
)


def needs(target: Target, *builds: ast.Call) -> list[str]:
    """A checkpointer is not added: with one, each call that names no thread would raise."""
    if builds and all(argument(each, "checkpointer") or (each.args and _is_compile(each)) for each in builds):
        return []
    return [f"`{target.agent.name}` has no checkpointer. To resume, it needs one, and a `thread_id` on every call."]


def repairs(target: Target, code: Code, call: ast.Call) -> list[Repair]:
    is_prebuilt = code.leaf(call) in ("create_react_agent", "create_tool_calling_executor")
    builds = [call] if is_prebuilt else [each for each in _methods(code, call) if _is_compile(each)]
    nodes = {"tools": True} if is_prebuilt else _nodes(target, code, call)
    questions: list[Repair] = []
    with suppress(UnfixableError):
        questions.append(_question(target, builds))
    try:
        stops = [_breakpoint(target, code, builds, *each) for each in list(nodes.items())[:_MAX_NODES] if builds]
    except UnfixableError:
        if not questions:
            raise
        stops = []
    if not (questions or stops):
        raise UnfixableError("the node that runs it, or the graph's `compile`, is not written beside the graph")
    # One breakpoint covers all the tools of a node, so a question in one of them would ask twice.
    exposed = [each for each in target.agent.tools if each.sink and not each.gate and not each.member]
    is_own = all(_can_ask(Target(target.agent, each, (), target.documents)) for each in exposed)
    # A node of the app's own may catch the exception by which `interrupt` pauses.
    is_plain = is_own and any(nodes.values()) and not target.false_gate("breakpoint") and len(target.holders) == 1
    return [*questions, *stops] if is_plain else [*stops, *questions]


def _is_compile(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "compile"


def _methods(code: Code, graph: ast.Call) -> Iterator[ast.Call]:
    """The calls on a graph in this script or cell, chained or through its variable."""
    statement = next(each for each in code.around(graph) if isinstance(each, ast.stmt))
    name = _assigned(statement)
    scope = next(each for each in code.around(graph) if isinstance(each, Function | ast.Module))
    later = [each for each in ast.walk(scope) if isinstance(each, ast.stmt) and each.lineno > statement.lineno]
    rebuilt = (each.lineno for each in later if name and _assigned(each) == name and "Graph(" in ast.unparse(each))
    end = min(rebuilt, default=float("inf"))
    for call in ast.walk(scope):
        if isinstance(call, ast.Call) and statement.lineno <= call.lineno < end and call is not graph:
            root: ast.expr = call
            while root is not graph and isinstance(root, ast.Call) and isinstance(root.func, ast.Attribute):
                root = root.func.value
            if root is graph or (root is not call and ast.unparse(root) == name):
                yield call


def _assigned(statement: ast.stmt) -> str | None:
    match statement:
        case ast.Assign(targets=[name]) | ast.AnnAssign(target=name):
            return ast.unparse(name)
    return None


def _nodes(target: Target, code: Code, graph: ast.Call) -> dict[str, bool]:
    """The nodes that may run the tool, likeliest first, and whether each is a `ToolNode`. A rescan decides."""
    found: dict[str, bool] = {}
    for call in _methods(code, graph):
        if code.leaf(call) == "add_node" and call.args:
            action, name = argument(call, "action") or call.args[-1], code.follow(call.args[0])
            is_tools = code.leaf(code.follow(action)) == "ToolNode"
            if isinstance(name, ast.Constant):
                found[str(name.value)] = is_tools
            elif action is call.args[0]:
                found["tools" if is_tools else code.leaf(action)] = is_tools

    def clues(name: str) -> tuple[bool, ...]:
        return f"[{quoted(name)}]" in target.tool.fix, name == target.tool.name, found[name], "tool" in name.lower()

    return {name: found[name] for name in sorted(found, key=clues, reverse=True) if any(clues(name))}


def _breakpoint(target: Target, code: Code, builds: list[ast.Call], node: str, is_tools: bool) -> Repair:
    splices = [splice for build in builds for splice in _stop_before(code, build, node)]
    loop = BEFORE_TOOLS if is_tools else BEFORE_NODE
    summary = f"Stop before the node `{node}`"
    return Repair(code.unit.locate(builds[0]), summary, splices, loop, [target.agent], needs(target, *builds))


def _stop_before(code: Code, build: ast.Call, node: str) -> list[Splice]:
    given = argument(build, "interrupt_before")
    if isinstance(given, ast.List):
        return [code.append(given, quoted(node))]
    late = next((each for each in build.keywords if each.arg == "interrupt_after"), None)
    if late and not given and ast.unparse(late.value) == repr([node]):
        return [code.replace(late, f"interrupt_before=[{quoted(node)}]")]
    return code.option(build, "interrupt_before", f"[{ITEMS}]", quoted(node))


def _can_ask(target: Target) -> bool:
    """Whether the tool is a function that runs only as a tool, and may return any text."""
    found = target.function()
    if found is None:
        return False
    code, function = found
    if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(function)):
        return False
    maker = target.find(target.tool.made_at)[1]
    if isinstance(maker, ast.Call) and argument(maker, "response_format"):
        return False
    # Outside a graph, `interrupt` raises.
    calls = (each for where in (code, target.constructor()[0]) for each in where.nodes if isinstance(each, ast.Call))
    return not any(function.name in ast.unparse(each.func).split(".")[-2:] for each in calls)


def _question(target: Target, builds: list[ast.Call]) -> Repair:
    found = target.function()
    if found is None or not _can_ask(target) or not all(_is_graph(target, each) for each in target.holders):
        raise target.no_option()
    code, function = found
    interrupt, imported = require(code, "langgraph.types", "interrupt", function)
    shown = ", ".join(f'"{each}": {each}' for each in _chosen(function))
    body = function.body[ast.get_docstring(function) is not None :] or function.body
    indent = code.indent(body[0])
    step = indent.removeprefix(code.indent(function))
    lines = (
        f'{indent}if {interrupt}({{"tool": {quoted(target.tool.name)}, "args": {{{shown}}}}}) != "yes":\n'
        f'{indent}{step}return "A person refused this call."'
    )
    has_docstring = ast.get_docstring(function) is not None
    splice = code.after(function.body[0], lines) if has_docstring else code.before(body[0], f"{lines}\n")
    summary = "Start the tool with an `interrupt`"
    return Repair(target.tool.location, summary, [splice, *imported], QUESTION, target.holders, needs(target, *builds))


def _is_graph(target: Target, agent: Agent) -> bool:
    code, call = target.constructor(agent)
    return code.origin(call).startswith(("langgraph", "deepagents")) or code.leaf(call) == "create_agent"


def _chosen(function: Function) -> Iterator[str]:
    """The parameters that the model fills. The others cannot be stored with the question."""
    for each in (*function.args.args, *function.args.kwonlyargs, *filter(None, [function.args.kwarg])):
        annotation = ast.unparse(each.annotation) if each.annotation else ""
        if each.arg not in _INJECTED_NAMES and not any(kind in annotation for kind in _INJECTED_TYPES):
            yield each.arg
