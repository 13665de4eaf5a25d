"""Copies of the SDK's tools with the guard around them. Outside a guarded run they behave as the originals do."""

import inspect
import json
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

import agents

from agentic_guard.runtime import adapting, calls, texts
from agentic_guard.runtime.openai_agents import items
from agentic_guard.runtime.openai_agents.turn import TURN
from agentic_guard.runtime.state import Layers, State
from agentic_guard.runtime.steps import acomplete
from agentic_guard.runtime.values import as_text, rewritten

_Verdict = agents.ToolGuardrailFunctionOutput


def hosted_sources(layers: Layers, tool: Any) -> list[str]:
    """The sources in a tool that cannot be intercepted. Raises if it can act."""
    if _is_local(tool):
        return []
    allowed = tool.tool_config.get("allowed_tools") if isinstance(tool, agents.HostedMCPTool) else None
    names = allowed.get("tool_names") if isinstance(allowed, dict) else allowed
    kind = next((each for each in type(tool).__mro__ if each.__module__.startswith("agents.")), type(tool))
    return adapting.hosted_sources(layers, f"agents.{kind.__name__}", names or ())


def _is_local(tool: Any) -> bool:
    runs_here = agents.FunctionTool | agents.CustomTool | agents.LocalShellTool | agents.ApplyPatchTool
    return isinstance(tool, runs_here) or (isinstance(tool, agents.ShellTool) and tool.executor is not None)


def delegate_of(tool: Any) -> Any:
    """The agent behind a tool from `as_tool`."""
    return getattr(tool, "_agent_instance", None)


def guarded(tool: Any) -> Any:
    if not _is_local(tool):
        return tool
    twin = copy(tool)
    if isinstance(tool, agents.FunctionTool):
        _guard_function(twin)
    elif isinstance(tool, agents.CustomTool):
        twin.on_invoke_tool = partial(_custom, tool)
    elif isinstance(tool, agents.ApplyPatchTool):
        twin.editor = _Editor(tool)
    else:
        twin.executor = partial(_shell, tool)
    return twin


def _guard_function(tool: Any) -> None:
    """Guardrails stand outside the tool's time limit, and see its errors. Ours come last, and so see what is final."""
    delegates, invoke = delegate_of(tool) is not None, tool.on_invoke_tool

    async def before(data: Any) -> Any:
        if (turn := TURN.get()) is None:
            return _Verdict.allow()
        state, arguments = turn.run._state, _parsed(data.context.tool_arguments)
        decision = await acomplete(calls.check_call(state, tool.name, arguments, tool.description, delegates=delegates))
        if not decision.allowed:
            _account(state, data.context.tool_call_id)
            return _Verdict.reject_content(decision.message)
        # Each call has a task of its own, so this ends with the call.
        adapting.CALLER.set(turn.run)
        return _Verdict.allow()

    async def after(data: Any) -> Any:
        if (turn := TURN.get()) is None:
            return _Verdict.allow()
        call = data.context.tool_call
        given = items.text_of(agents.ItemHelpers.tool_call_output_item(call, data.output)["output"])
        text, _ = await acomplete(texts.check_result(turn.run._state, tool.name, given, delegates=delegates))
        _account(turn.run._state, call.call_id)
        return _Verdict.allow() if text == given else _Verdict.reject_content(text)

    async def restoring(context: Any, arguments: str) -> Any:
        turn, given = TURN.get(), _parsed(arguments)
        restored = rewritten(given, turn.run._state.restore) if turn else given
        return await invoke(context, arguments if restored == given else json.dumps(restored))

    tool.tool_input_guardrails = [*(tool.tool_input_guardrails or ()), agents.ToolInputGuardrail(before, "guard")]
    tool.tool_output_guardrails = [*(tool.tool_output_guardrails or ()), agents.ToolOutputGuardrail(after, "guard")]
    if (turn := TURN.get()) and turn.run._state.layers.screens and not delegates:
        tool.on_invoke_tool = restoring


def _parsed(arguments: str) -> object:
    try:
        return json.loads(arguments or "{}")
    except (ValueError, RecursionError):
        return arguments


def _account(state: State, call: str) -> None:
    state.seen.add(adapting.Message("result", "", call=call).digest)


async def _checked(tool: Any, call: str, arguments: dict[str, Any], act: Callable[[dict[str, Any]], Any]) -> Any:
    """Run a tool that takes no guardrails. The SDK shows an exception to the model as a failed call."""

    async def result(given: dict[str, Any]) -> Any:
        value = act(given)
        return await value if inspect.isawaitable(value) else value

    if (turn := TURN.get()) is None:
        return await result(arguments)
    decision = await turn.run.acheck_call(tool.name, arguments, getattr(tool, "description", ""))
    if not decision.allowed:
        _account(turn.run._state, call)
        return agents.ApplyPatchResult("failed", decision.message) if hasattr(tool, "editor") else decision.message
    try:
        with adapting.inside(turn.run):
            value = await result(decision.arguments)
    except Exception as error:
        text = await turn.run.acheck_result(tool.name, error)
        _account(turn.run._state, call)
        if text == str(error):
            raise
        raise RuntimeError(text) from error
    text = await turn.run.acheck_result(tool.name, value)
    _account(turn.run._state, call)
    return value if text == as_text(value) else text


async def _custom(tool: Any, context: Any, text: str) -> Any:
    invoke = partial(tool.on_invoke_tool, context)
    return await _checked(tool, context.tool_call_id, {"input": text}, lambda given: invoke(given["input"]))


async def _shell(tool: Any, request: Any) -> Any:
    action = request.data.action
    keys = ("commands",) if isinstance(tool, agents.ShellTool) else ("command", "env", "working_directory", "user")

    def act(given: dict[str, Any]) -> Any:
        restored = copy(request)
        restored.data = copy(request.data)
        restored.data.action = _with(action, given)
        return tool.executor(restored)

    return await _checked(tool, request.data.call_id, _fields(action, keys), act)


class _Editor:
    def __init__(self, tool: Any) -> None:
        for method in ("create_file", "update_file", "delete_file"):
            setattr(self, method, partial(self._edit, tool, getattr(tool.editor, method)))

    @staticmethod
    async def _edit(tool: Any, method: Callable[[Any], Any], operation: Any) -> Any:
        arguments = _fields(operation, ("type", "path", "diff", "move_to"))
        return await _checked(tool, operation.call_id or "", arguments, lambda given: method(_with(operation, given)))


def _fields(record: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(record, key, None)) is not None}


def _with(record: Any, fields: dict[str, Any]) -> Any:
    twin = copy(record)
    for key, value in fields.items():
        setattr(twin, key, value)
    return twin
