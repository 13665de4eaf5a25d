"""LangChain's agents and Deep Agents. Other graphs are `langgraph`'s."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from agentic_guard.fix.code import Code, argument, entry, quoted
from agentic_guard.fix.gates import langgraph
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import ITEMS, Splice, UnfixableError

DECISIONS = langgraph.resume(
    "LangChain and Deep Agents",
    "Give a decision for each call that waits",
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
_GRAPHS = ("StateGraph", "MessageGraph", "Graph", "create_supervisor", "create_tool_calling_executor")


def repairs(target: Target) -> list[Repair]:
    code, call = target.constructor()
    origin, leaf = code.origin(call), code.leaf(call)
    if leaf in _GRAPHS or (leaf == "create_react_agent" and origin.startswith("langgraph")):
        return langgraph.repairs(target, code, call)
    if leaf == "create_agent":
        summary, splices = f"List it in `{_MIDDLEWARE}`", _middleware(target, code, call)
    elif leaf.endswith("create_deep_agent"):
        summary, splices = "List it in `interrupt_on`", _deep(target, code, call)
    elif origin.startswith("langchain"):
        return [_callback(target)]
    else:
        raise UnfixableError("the app runs the model's calls in its own loop, and the question belongs there")
    return [Repair(target.agent.location, summary, splices, DECISIONS, [target.agent], langgraph.needs(target, call))]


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
    if not isinstance(mapping, ast.Dict):
        raise UnfixableError("its `interrupt_on` is not a dict that is written here")
    match entry(mapping, name):
        case ast.Constant(value=True) | ast.Dict():
            return []
        case None if misspelt := _misspelling(target, mapping, shared=mapping is not given):
            return [code.replace(misspelt, quoted(name))]
    return [code.put(mapping, name, "True")]


def _misspelling(target: Target, mapping: ast.Dict, *, shared: bool) -> ast.expr | None:
    """The key that was meant for the tool. One of a shared map may be another agent's tool."""
    held = [tool.name for tool in target.agent.tools]
    for key in mapping.keys if target.false_gate("interrupt_on") and not (shared or target.agent.unresolved) else ():
        name = key.value if isinstance(key, ast.Constant) else None
        if isinstance(name, str) and get_close_matches(name, held, 2, 0.8) == [target.tool.name]:
            return key
    return None


def _callback(target: Target) -> Repair:
    code, node = target.find(target.tool.made_at)
    if not isinstance(node, ast.expr) or target.tool.bundle:
        raise target.no_option()
    name, imported = require(code, "langchain_community.callbacks", _HANDLER, node)
    function = code.parents[node]
    if isinstance(function, ast.FunctionDef) and function.decorator_list[0] is node:
        splices = [code.after(function, f"\n\n{code.indent(function)}{function.name}.callbacks = [{name}()]")]
    elif isinstance(node, ast.Call) and (code.leaf(node)[:1].isupper() or code.leaf(node) == "from_function"):
        splices = code.option(node, "callbacks", f"[{name}()]")
    else:
        raise target.no_option()
    return target.at_maker(f"Give the tool a `{_HANDLER}`", [*splices, *imported], CALLBACK)
