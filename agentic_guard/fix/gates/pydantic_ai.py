"""Pydantic AI."""

import ast
from dataclasses import replace

from agentic_guard.fix.code import Code, argument
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import Splice, UnfixableError
from agentic_guard.ir import Agent

RESUME = Resume(
    "Pydantic AI (pydantic-ai 1.0 or later)",
    "The run's output can now be `DeferredToolRequests`, which a run that passes its own `output_type` must list too. "
    "Answer it wherever the agent is run, in a tool's body too:",
    """\
from pydantic_ai import DeferredToolRequests, DeferredToolResults

result = await agent.run(request)
while isinstance(result.output, DeferredToolRequests):
    answers = DeferredToolResults()
    for call in result.output.approvals:
        answers.approvals[call.tool_call_id] = input(f"Allow {call.tool_name} with {call.args}? [y/N] ") == "y"
    result = await agent.run(message_history=result.all_messages(), deferred_tool_results=answers)
""",
)

_DEFERRED = "DeferredToolRequests"
_TOOLSETS = ("MCPToolset", "FastMCPToolset", "MCPServerStdio", "MCPServerSSE", "MCPServerStreamableHTTP")


def repairs(target: Target) -> list[Repair]:
    return [_deferred(target, gate) for gate in _gates(target)]


def _deferred(target: Target, gate: Repair) -> Repair:
    # Without it in `output_type`, a pause raises `UserError` in every agent that holds the tool.
    outputs = [splice for agent in gate.holders for splice in _deferring(target, agent)]
    summary = f"{gate.summary}, and add `{_DEFERRED}` to `output_type`" if outputs else gate.summary
    return replace(gate, summary=summary, splices=[*gate.splices, *outputs])


def _gates(target: Target) -> list[Repair]:
    if found := target.maker("tool", "tool_plain", "add_function", "Tool"):
        return target.flagged(*found, "requires_approval", RESUME)
    if found := target.maker(*_TOOLSETS):
        code, entries = _entries(target, found[1])
        summary = "Use `.approval_required()`, for all of the server's tools"
        return [target.at_listing(summary, code.wrap(each, "", ".approval_required()"), RESUME) for each in entries]
    if "output function" in target.tool.fix:
        raise UnfixableError("the model calls it to end the run, which cannot wait for a person")
    return [target.wrapped("pydantic_ai", "Tool", "requires_approval=True", RESUME)]


def _entries(target: Target, server: ast.expr) -> tuple[Code, list[ast.expr]]:
    """The entries of `toolsets` that may be the server, likeliest first. A rescan decides."""
    code, call = target.constructor()
    if argument(call, "mcp_servers"):
        raise UnfixableError("`mcp_servers` takes no approval; move the server to `toolsets`")
    given = argument(call, "toolsets")
    if target.tool.listed_at or not isinstance(given, ast.List):
        code, node = target.listing()
        return code, [node]
    entries: list[ast.expr] = [each for each in given.elts if isinstance(each, ast.Name | ast.Attribute | ast.Call)]
    if not entries:
        raise UnfixableError("its `toolsets` are built elsewhere")
    return code, [each for each in entries if code.follow(each) is server] or entries


def _deferring(target: Target, agent: Agent) -> list[Splice]:
    code, call = target.constructor(agent)
    if agent.framework != "pydantic-ai" or code.leaf(call) != "Agent":
        raise UnfixableError(f"the `output_type` of `{agent.name}` is set elsewhere")
    if argument(call, "result_type"):
        raise UnfixableError("`result_type` belongs to a release of Pydantic AI that has no approvals")
    given = argument(call, "output_type")
    parts = ast.walk(code.follow(given)) if given else ()
    if any(isinstance(each, ast.expr) and code.leaf(each) == _DEFERRED for each in parts):
        return []
    name, imported = require(code, "pydantic_ai", _DEFERRED, call)
    if given is None:
        return [code.append(call, f"output_type=[str, {name}]"), *imported]
    if isinstance(given, ast.List):
        return [code.append(given, name), *imported]
    return [*code.wrap(given, "[", f", {name}]"), *imported]
