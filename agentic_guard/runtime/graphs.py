"""What the LangChain and LangGraph adapters share: their messages, and the check around a tool."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage, convert_to_messages
from langgraph.errors import GraphBubbleUp
from langgraph.types import Command

from agentic_guard.runtime import adapting, calls, texts
from agentic_guard.runtime.adapting import Message
from agentic_guard.runtime.decisions import Decision
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.state import State
from agentic_guard.runtime.steps import Steps, Wait

STAMP = "agentic_guard"
"""The key under which messages and the graph's state keep what must outlive the process."""
PAUSES = (GraphBubbleUp,)
"""`interrupt()` raises one, so an approver can pause the graph."""
_HOSTED = ("server_tool_call", "server_tool_result")
_MEDIA = re.compile(r"image|audio|video|media|file|document|screenshot")


def messages_in(state: Any, key: str = "messages") -> list[Any]:
    held = state if isinstance(state, list) else state.get(key) if isinstance(state, Mapping) else getattr(state, key)
    return list(convert_to_messages(held or ()))


def read(message: Any) -> Message | None:
    if isinstance(message, ToolMessage):
        return Message("result", _text(message), call=message.tool_call_id)
    if isinstance(message, AIMessage) or message.additional_kwargs.get("lc_source") == "summarization":
        return Message("answer", str(message.text))
    return Message("user", str(message.text)) if isinstance(message, HumanMessage) else None


def _is_data(message: Any, block: Any) -> bool:
    """Whether a result's block holds words that are not its text, as a search result does."""
    kind = str(block.get("type")) if isinstance(message, ToolMessage) and isinstance(block, dict) else "text"
    return kind != "text" and not _MEDIA.search(kind)


def _text(message: Any) -> str:
    blocks = () if isinstance(message.content, str) else message.content
    data = [json.dumps(each, default=str, ensure_ascii=False) for each in blocks if _is_data(message, each)]
    return "\n".join([str(message.text), *data])


def with_text(message: Any, text: str, *, alone: bool = False) -> Any:
    """A copy with other text, and the same images and files unless that is `alone`."""
    if text == _text(message) and not alone:
        return message
    blocks = [] if alone or isinstance(message.content, str) else message.content
    blocks = [each for each in blocks if not _is_data(message, each)]
    others = [each for each in blocks if isinstance(each, dict) and each.get("type") != "text"]
    return message.model_copy(update={"content": [*others, {"type": "text", "text": text}] if others else text})


def stamped(message: Any, state: State) -> Any:
    return message.model_copy(update={"response_metadata": {**message.response_metadata, STAMP: state.stamp()}})


def resume(
    guard: Guard, config: Mapping[str, Any], step: Any, messages: Sequence[Any], vouched: Callable[[Any], bool]
) -> tuple[Run, bool]:
    """The conversation's run, up to date with these messages, and whether it is in one of that run's tools."""
    settings = config.get("configurable", {})
    thread = settings.get("thread_id")
    run, nested = adapting.run_for(
        guard, _turn(messages, step) if thread is None else str(thread), settings.get(adapting.OPTION)
    )
    if thread is None:
        guard._runs.update(("run", run.id), lambda _: run)
    for message in messages:
        if stamp := message.response_metadata.get(STAMP):
            run._state.inherit(stamp)
        # A tool that the provider ran leaves its result in the model's own message.
        if isinstance(message, AIMessage) and any(each["type"] in _HOSTED for each in message.content_blocks):
            run._state.sources.setdefault("a hosted tool")
    adapting.catch_up(run._state, _transcript(messages, vouched), nested=nested)
    return run, nested


def _turn(messages: Sequence[Any], step: Any) -> tuple[str, str] | None:
    """With no thread, a run lasts for one turn: a list of messages can be continued in several conversations."""
    for message in reversed(messages):
        if isinstance(message, HumanMessage):
            break
        if stamp := message.response_metadata.get(STAMP):
            return "run", stamp["run"]
    # Parallel calls start from one checkpoint.
    return ("step", step.checkpoint_id) if step else None


def _transcript(messages: Sequence[Any], vouched: Callable[[Any], bool]) -> Iterator[Message]:
    tools: dict[str, str] = {}
    for message in messages:
        tools.update((call["id"], call["name"]) for call in getattr(message, "tool_calls", ()))
        found = read(message)
        stamp = message.response_metadata.get(STAMP)
        if found and found.kind == "result":
            # A refusal, or the receipt for a structured answer, is no tool's text.
            if not (stamp and stamp.get("own")):
                yield found._replace(tool=tools.get(found.call) or message.name or "a tool")
        elif found and (found.kind == "user" or not (stamp or vouched(message))):
            yield found


def check_call(run: Run, call: Mapping[str, Any], tool: Any) -> Steps[Decision]:
    return calls.check_call(run._state, call["name"], call["args"], tool.description if tool else "")


def run_tool(run: Run, decision: Decision, request: Any, handler: Callable[[Any], Any]) -> Steps[Any]:
    state, call, name = run._state, request.tool_call, request.tool_call["name"]
    if not decision.allowed:
        metadata = {STAMP: {**state.stamp(), "own": True}}
        return ToolMessage(
            decision.message, name=name, tool_call_id=call["id"], status="error", response_metadata=metadata
        )
    allowed = request.override(tool_call={**call, "args": decision.arguments})
    try:
        with adapting.inside(run):
            result = yield Wait(partial(handler, allowed), blocks=False)
    except Exception as error:
        if (shown := (yield from texts.check_error(state, name, error))) is error:
            raise
        raise shown from error
    # A command can put the tool's text anywhere in the state.
    if not isinstance(result, ToolMessage) and state.role(name).source:
        state.sources[name] = None
    return (yield from _check_result(state, call, result))


def _check_result(state: State, call: Mapping[str, Any], result: Any) -> Steps[Any]:
    """Find the call's message, wherever the tool has put it, and replace it with what the model may see."""
    if isinstance(result, Command) and isinstance(result.update, dict | list):
        return replace(result, update=(yield from _check_result(state, call, result.update)))
    if type(result) is dict and result.get("role") == "tool":
        result = convert_to_messages([result])[0]
    if type(result) in (dict, list):
        copy = result.copy()
        for key in result if isinstance(result, dict) else range(len(result)):
            copy[key] = yield from _check_result(state, call, result[key])
        return copy
    if not isinstance(result, BaseMessage) or getattr(result, "tool_call_id", None) != call["id"]:
        return result
    text, decision = yield from texts.check_result(state, call["name"], _text(result))
    state.seen.add(Message("result", text, call["name"], call["id"]).digest)
    return stamped(with_text(result, text, alone=not decision.allowed), state)
