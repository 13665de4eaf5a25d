"""Graphs with no middleware: a question in the project's own tool, or a breakpoint before the node that runs it."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from agentic_guard.fix.code import Code, Function, argument, keyword, quoted, texts
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError
from agentic_guard.ir import Agent, Location, Placement, Severity

_SETUP = """
agent.checkpointer = agent.checkpointer or InMemorySaver()
config = {"configurable": {"thread_id": "1"}}  # One for each conversation.
"""
_INJECTED_NAMES = frozenset(["self", "cls", "callbacks", "run_manager", "runtime"])
_INJECTED_TYPES = ("Injected", "RunnableConfig", "ToolRuntime", "BaseStore")
_TWINS = frozenset(["_run", "_arun"])
_YIELDS = (ast.Yield, ast.YieldFrom)

Build = tuple[Code, ast.Call]


def resume(title: str, advice: str, code: str) -> Resume:
    imports, _, loop = code.rpartition("\n\n")
    lines = sorted(["from langgraph.checkpoint.memory import InMemorySaver", *imports.splitlines()])
    advice = (
        f"The run now returns early at the gate. {advice} Here `agent` is the outermost graph. "
        "In async code, await the methods that begin with `a`, such as `ainvoke`:"
    )
    return Resume(title, advice, "\n".join([*lines, _SETUP + loop]))


QUESTION = resume(
    "LangGraph `interrupt` (langgraph 0.4 or later)",
    "A resumed node starts again, with any tools that it ran in parallel, and outside a graph the tool now raises.",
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
    "It stops for every tool of that node, and a refused call needs an answer.",
    """\
from langchain_core.messages import ToolMessage

result = agent.invoke(request, config)
while (state := agent.get_state(config, subgraphs=True)).next:
    while state.tasks[0].state:  # The pause is in a subgraph.
        state = state.tasks[0].state
    calls = getattr(state.values.get("messages", [None])[-1], "tool_calls", [])
    if input(f"Run {state.next} on {calls or state.values}? [y/N] ") != "y":
        if not calls:
            break
        refusals = [ToolMessage("A person refused this call.", tool_call_id=call["id"]) for call in calls]
        agent.update_state(state.config, {"messages": refusals}, as_node=state.next[0])
    result = agent.invoke(None, config)
""",
)
BEFORE_NODE = resume(
    "LangGraph breakpoint",
    "To refuse is not to resume.",
    """\
result = agent.invoke(request, config)
while (state := agent.get_state(config)).next and input(f"Run {state.next} on {state.values}? [y/N] ") == "y":
    result = agent.invoke(None, config)
""",
)


def needs(target: Target, *builds: ast.Call) -> list[str]:
    """A checkpointer is not added: with one, each call that names no thread would raise."""
    savers = [argument(each, "checkpointer") or (_is_compile(each) and next(iter(each.args), None)) for each in builds]
    if savers and all(each and not isinstance(each, ast.Constant) for each in savers):
        return []
    missing = f"`{target.agent.name}` is given no checkpointer here."
    return [f"{missing} To resume, the outermost graph needs one, and a `thread_id` on every call."]


def repairs(target: Target) -> list[Repair]:
    placement, builds = _placement(target)
    stops: list[Repair] = []
    questions: list[Repair] = []
    problem = UnfixableError("the scan does not see which node runs it, or where the graph is compiled")
    try:
        stops = [stop(target)] if placement.nodes and builds else []
    except UnfixableError as error:
        problem = error
    if _can_ask(target):
        questions = [_question(target, builds)]
    if not (stops or questions):
        raise problem
    holders = (replace(target, agent=agent, tool=tool) for agent, tool in target.held(target.is_it))
    return [*questions, *stops] if questions and all(map(_suits_question, holders)) else [*stops, *questions]


def _suits_question(target: Target) -> bool:
    placement = target.tool.placement
    # A node of the app's own may catch the exception by which `interrupt` pauses.
    if (placement and not placement.in_tool_nodes) or target.false_gate("breakpoint", "interrupt_before"):
        return False
    # One breakpoint covers all the tools of a node, so a question in one of them would ask twice.
    exposed = (each for each in target.agent.tools if each.sink and each.sink.level.rank >= Severity.MEDIUM.rank)
    beside = (each for each in exposed if each.placement == placement and not (each.gate or each.member))
    return all(_can_ask(target.of(each)) for each in beside)


def _placement(target: Target) -> tuple[Placement, list[Build]]:
    """A prebuilt agent has one node for its tools, and takes the options of `compile` itself."""
    if placement := target.tool.placement:
        return placement, [_compile(target, each) for each in dict.fromkeys(placement.builds)]
    code, call = target.constructor()
    return Placement(("tools",), (), True), [] if code.leaf(call) == "create_supervisor" else [(code, call)]


def _compile(target: Target, location: Location) -> Build:
    code = target.documents.code(location)
    return code, code.call_at(location, "compile")


def _is_compile(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "compile"


def stop(target: Target) -> Repair:
    """A breakpoint before each node that runs the tool."""
    placement, builds = _placement(target)
    splices = [splice for build in builds for splice in _stop_before(target, *build, placement.nodes)]
    calls = [call for _, call in builds]
    notes = needs(target, *calls)
    if any(keyword(each, "interrupt_before") for each in calls) and not target.false_gate("interrupt_before"):
        notes.append("The code that resumes the graph's other breakpoints must not resume this one unasked.")
    summary = f"Stop before {', '.join(f'the node `{each}`' for each in placement.nodes)}"
    loop = BEFORE_TOOLS if placement.in_tool_nodes else BEFORE_NODE
    return Repair(builds[0][0].unit.locate(calls[0]), summary, splices, loop, [target.agent], notes)


def _stop_before(target: Target, code: Code, build: ast.Call, nodes: tuple[str, ...]) -> list[Splice]:
    given, late = argument(build, "interrupt_before"), keyword(build, "interrupt_after")
    if given and target.false_gate("interrupt_before") and _is_meant_for(target, given, nodes):
        return [code.replace(given, f"[{ITEMS}]", quoted(each)) for each in nodes]
    if isinstance(given, ast.List):
        return [code.append(given, quoted(each)) for each in nodes if each not in (texts(given) or ())]
    if late and not given and texts(late.value) == list(nodes):
        return [code.replace(late, f"interrupt_before=[{ITEMS}]", quoted(each)) for each in nodes]
    return [splice for each in nodes for splice in code.option(build, "interrupt_before", f"[{ITEMS}]", quoted(each))]


def _is_meant_for(target: Target, given: ast.expr, nodes: tuple[str, ...]) -> bool:
    """Whether all that a breakpoint names is tools, or those nodes misspelt."""
    meant = ["*", *nodes, *(each.name for each in target.agent.tools)]
    names = texts(given if isinstance(given, ast.List) else ast.List([given]))
    return names is not None and all(get_close_matches(each, meant, 1, 0.8) for each in names)


def _can_ask(target: Target) -> bool:
    """Whether the tool is one plain function that runs only as a graph's tool, and may return any text."""
    found = target.function()
    if found is None or not all(_is_graph(target, each) for each in target.sharing(target.is_it)):
        return False
    code, function = found
    if function.body[0].lineno == function.lineno or any(isinstance(each, _YIELDS) for each in ast.walk(function)):
        return False
    # Another decorator may retry, cache or catch, and so undo the pause.
    if any(code.leaf(each) not in ("tool", "staticmethod") for each in function.decorator_list):
        return False
    # A tool with a second body for async runs would ask in only one of them.
    maker = target.find(target.tool.made_at)[1] or function
    methods = {getattr(each, "name", "") for each in ast.iter_child_nodes(code.parents[function])}
    if argument(maker, "response_format") or argument(maker, "coroutine") or methods >= _TWINS:
        return False
    # Outside a graph, `interrupt` raises.
    calls = (each for where in (code, target.constructor()[0]) for each in where.nodes if isinstance(each, ast.Call))
    return not any(function.name in _last_names(each.func) for each in calls)


def _last_names(node: ast.expr) -> list[str]:
    """`send` is among those of `send`, `tools.send` and `send.invoke`."""
    links = [node, node.value] if isinstance(node, ast.Attribute) else [node]
    return [getattr(each, "attr", None) or getattr(each, "id", "") for each in links]


def _question(target: Target, builds: list[Build]) -> Repair:
    found = target.function()
    assert found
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
    summary, holders = "Start the tool with an `interrupt`", target.sharing(target.is_it)
    notes = needs(target, *(call for _, call in builds))
    if (placement := target.tool.placement) and not (placement.nodes and placement.in_tool_nodes):
        notes.append("The app's own code runs the tool, and must let the `GraphInterrupt` that it raises through.")
    return Repair(target.tool.location, summary, [splice, *imported], QUESTION, holders, notes)


def _is_graph(target: Target, agent: Agent) -> bool:
    """`create_agent` and Deep Agents get their middleware, and would then ask twice."""
    code, call = target.constructor(agent)
    return code.origin(call).startswith("langgraph")


def _chosen(function: Function) -> Iterator[str]:
    """The parameters that the model fills. The others cannot be stored with the question."""
    for each in (*function.args.args, *function.args.kwonlyargs, *filter(None, [function.args.kwarg])):
        annotation = ast.unparse(each.annotation) if each.annotation else ""
        if each.arg not in _INJECTED_NAMES and not any(kind in annotation for kind in _INJECTED_TYPES):
            yield each.arg
