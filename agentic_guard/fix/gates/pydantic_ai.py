"""Pydantic AI."""

import ast
from dataclasses import replace

from agentic_guard.fix.code import argument
from agentic_guard.fix.imports import require
from agentic_guard.fix.proposal import Resume
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import Splice, UnfixableError
from agentic_guard.ir import Agent

RESUME = Resume(
    "Pydantic AI",
    "The run's output can now be `DeferredToolRequests`, which a run that passes its own `output_type` must list too. "
    "Answer it like this:",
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
    gate = _gate(target)
    # Without it in `output_type`, a pause raises `UserError` in every agent that holds the tool.
    outputs = [splice for agent in gate.holders for splice in _deferring(target, agent)]
    summary = f"{gate.summary}, and add `{_DEFERRED}` to `output_type`" if outputs else gate.summary
    return [replace(gate, summary=summary, splices=[*gate.splices, *outputs])]


def _gate(target: Target) -> Repair:
    if found := target.maker("tool", "tool_plain", "add_function", "Tool"):
        code, node = found
        return target.at_maker("Set `requires_approval=True`", code.option(node, "requires_approval", "True"), RESUME)
    if target.maker(*_TOOLSETS):
        code, node = target.listing()
        if any(isinstance(each, ast.keyword) and each.arg == "mcp_servers" for each in code.around(node)):
            raise UnfixableError("`mcp_servers` takes no approval; move the server to `toolsets`")
        end = code.span(node)[1]
        splices = [code.splice(end, end, ".approval_required()")]
        return target.at_listing("Use `.approval_required()`, for all of the server's tools", splices, RESUME)
    if target.tool.name.startswith("final_result"):
        raise UnfixableError("an output function takes no approval; make it a tool")
    return target.wrapped("pydantic_ai", "Tool", "requires_approval=True", RESUME)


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
