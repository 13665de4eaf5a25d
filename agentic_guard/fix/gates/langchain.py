"""LangChain's agents and Deep Agents. Other graphs are `langgraph`'s."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from fnmatch import fnmatch

from agentic_guard.fix.code import Code, Function, argument, entry, keyword, quoted, texts
from agentic_guard.fix.gates import langgraph
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError

DECISIONS = langgraph.resume(
    "LangChain and Deep Agents (langchain 1.0 or later)",
    "Each call that waits needs a decision.",
    """\
from langgraph.types import Command

result = agent.invoke(request, config)
while pauses := agent.get_state(config).interrupts:
    answers = {pause.id: {"decisions": []} for pause in pauses}
    for pause in pauses:
        for call in pause.value["action_requests"]:
            agreed = input(f"Allow {call['name']} with {call['args']}? [y/N] ") == "y"
            answers[pause.id]["decisions"].append({"type": "approve" if agreed else "reject"})
    result = agent.invoke(Command(resume=answers), config)
""",
)
CALLBACK = Resume(
    "LangChain `AgentExecutor`",
    "The handler, from `langchain-community`, asks on the terminal, and a refusal raises an exception:",
    """\
from langchain_community.callbacks.human import HumanRejectedException

try:
    result = agent.invoke(request)
except HumanRejectedException:
    result = None
""",
)

_MIDDLEWARE = "HumanInTheLoopMiddleware"
_HANDLER = "HumanApprovalCallbackHandler"
_BREAKPOINTS = ("interrupt_before", "interrupt_after")
_GRAPHS = ("StateGraph", "MessageGraph", "Graph", "create_supervisor", "create_tool_calling_executor")


def repairs(target: Target) -> list[Repair]:
    code, call = target.constructor()
    origin, leaf = code.origin(call), code.leaf(call)
    if target.tool.placement or leaf in _GRAPHS or (leaf == "create_react_agent" and origin.startswith("langgraph")):
        return langgraph.repairs(target)
    if leaf == "create_agent":
        listed = _listing(target, f"List it in `{_MIDDLEWARE}`", _middleware)
    elif leaf.endswith("create_deep_agent"):
        listed = _listing(target, "List it in `interrupt_on`", _deep)
    elif origin.startswith("langchain"):
        return [_callback(target)]
    else:
        raise UnfixableError("the app runs the model's calls in its own loop, and the question belongs there")
    # A misplaced breakpoint is put right, since it would go on stopping the run beside the middleware.
    has_breakpoint = any(isinstance(argument(call, each), ast.List | ast.Constant) for each in _BREAKPOINTS)
    if has_breakpoint and target.false_gate("breakpoint", "interrupt_before"):
        return [langgraph.stop(target), listed]
    return [listed]


def _listing(target: Target, summary: str, edit: Callable[[Target, Code, ast.Call], list[Splice]]) -> Repair:
    """Agents that would take the same edit share their map."""
    code, call = target.constructor()
    splices, holders = edit(target, code, call), []
    for agent in target.sharing(lambda tool: tool.name == target.tool.name):
        with suppress(UnfixableError):
            if agent.location.file == code.unit.file and splices == edit(target, *target.constructor(agent)):
                holders.append(agent)
    return Repair(target.agent.location, summary, splices, DECISIONS, holders, langgraph.needs(target, call))


def _middleware(target: Target, code: Code, call: ast.Call) -> list[Splice]:
    given = argument(call, "middleware")
    listed = given and code.follow(given)
    if listed and not isinstance(listed, ast.List):
        raise UnfixableError("its `middleware` is built elsewhere")
    members = [code.follow(each) for each in listed.elts] if isinstance(listed, ast.List) else []
    for each in members:
        if isinstance(each, ast.Call) and code.leaf(each) == _MIDDLEWARE:
            return _listed(target, code, argument(each, "interrupt_on") or next(iter(each.args), each))
    # A second one of the class would fail when the agent is built.
    if any("interrupt_on" in tool.gate.description for tool in target.agent.tools if tool.gate):
        raise UnfixableError(f"its `{_MIDDLEWARE}` is built elsewhere")
    if any(isinstance(each, ast.Starred) for each in members):
        raise UnfixableError("its `middleware` is built elsewhere")
    name, imported = require(code, "langchain.agents.middleware", _MIDDLEWARE, call)
    made, item = f"{name}(interrupt_on={{{ITEMS}}})", f"{quoted(target.tool.name)}: True"
    if given is None and (stray := keyword(call, "interrupt_on")):
        start, end = code.span(stray)
        moved = [code.splice(start, start, f"middleware=[{name}("), code.splice(end, end, ")]")]
        return [*_listed(target, code, stray.value), *moved, *imported]
    if given is None:
        return [code.append(call, f"middleware=[{made}]", item), *imported]
    if isinstance(given, ast.List):
        return [code.append(given, made, item), *imported]
    # Other agents may be given the same list.
    return [*code.wrap(given, "[*", f", {made}]", item), *imported]


def _deep(target: Target, code: Code, call: ast.Call) -> list[Splice]:
    given = argument(call, "interrupt_on")
    if given is None or isinstance(given, ast.Constant):
        splices = code.option(call, "interrupt_on", f"{{{ITEMS}}}", f"{quoted(target.tool.name)}: True")
    else:
        splices = _listed(target, code, given)
    # A subagent's own map replaces its parent's.
    return [*splices, *(each for own in _subagent_maps(code, call) for each in _listed(target, code, own))]


def _subagent_maps(code: Code, call: ast.Call) -> Iterator[ast.expr]:
    given = argument(call, "subagents")
    listed = given and code.follow(given)
    for spec in map(code.follow, listed.elts if isinstance(listed, ast.List) else ()):
        if isinstance(spec, ast.Dict) and (own := entry(spec, "interrupt_on")):
            yield own
        if isinstance(spec, ast.Call) and (own := argument(spec, "interrupt_on")):
            yield own


def _listed(target: Target, code: Code, given: ast.expr) -> list[Splice]:
    mapping, name = code.follow(given), target.tool.name
    if isinstance(mapping, ast.List) and (names := texts(mapping)):
        return _as_dict(code, mapping, "" if name in names else f", {quoted(name)}: True")
    if not isinstance(mapping, ast.Dict):
        raise UnfixableError("its `interrupt_on` is not a dict that is written here")
    match entry(mapping, name):
        case ast.Dict(keys=keys) as rule if all(keys) and not entry(rule, "allowed_decisions"):
            return [code.replace(rule, "True")]
        case ast.Constant(value=True) | ast.Dict():
            return []
        case None if mapping is given and (meant := _meant(target, mapping)):
            key, value = meant
            return [code.splice(code.span(key)[0], code.span(value)[1], ITEMS, f"{quoted(name)}: True")]
    return [code.put(mapping, name, "True")]


def _as_dict(code: Code, names: ast.List, more: str) -> list[Splice]:
    start, end = code.span(names)
    ends = [code.span(each)[1] for each in names.elts]
    values = [*(code.splice(each, each, ": True") for each in ends), code.splice(ends[-1], ends[-1], more)]
    return [code.splice(start, start + 1, "{"), *values, code.splice(end - 1, end, "}")]


def _meant(target: Target, mapping: ast.Dict) -> tuple[ast.expr, ast.expr] | None:
    """The misspelling or the glob that was meant for the tool, with its `True`."""
    held, name = {tool.name for agent in target.agents for tool in agent.tools}, target.tool.name
    if target.agent.unresolved or not target.false_gate("interrupt_on"):
        return None
    for key, value in zip(mapping.keys, mapping.values, strict=True):
        match key, value:
            case ast.Constant(value=str(text)) as key, ast.Constant(value=True) if text not in held:
                if fnmatch(name, text) or get_close_matches(text, held, 2, 0.8) == [name]:
                    return key, value
    return None


def _callback(target: Target) -> Repair:
    code, node = target.find(target.tool.made_at)
    if not isinstance(node, ast.expr) or target.tool.bundle:
        raise target.no_option()
    name, imported = require(code, "langchain_community.callbacks", _HANDLER, node)
    function = code.parents[node]
    if isinstance(function, Function) and function.decorator_list[:1] == [node]:
        splices = [code.after(function, f"\n\n{code.indent(function)}{function.name}.callbacks = [{name}()]")]
    elif isinstance(node, ast.Call) and (code.leaf(node)[:1].isupper() or code.leaf(node) == "from_function"):
        splices = code.option(node, "callbacks", f"[{name}()]")
    else:
        raise target.no_option()
    return target.at_maker(f"Give the tool a `{_HANDLER}`", [*splices, *imported], CALLBACK)
