"""The guard for LangChain's `create_agent`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState
from langchain.agents.middleware.types import ExtendedModelResponse, PrivateStateAttr
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.messages.utils import count_tokens_approximately
from langgraph.config import get_config
from langgraph.types import Command
from pydantic_core import to_json

from agentic_guard.runtime import adapting, graphs, texts
from agentic_guard.runtime.decisions import Refused
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.state import State
from agentic_guard.runtime.steps import Steps, Wait, acomplete, complete

__all__ = ["GuardMiddleware"]

_Handler = Callable[[Any], Any]


class _StampedState(AgentState):
    agentic_guard: NotRequired[Annotated[dict[str, Any], PrivateStateAttr]]  # type: ignore[valid-type]


class GuardMiddleware(AgentMiddleware):
    """Checks each input, model call, tool call, result and answer. List it last, so that it sees what really runs."""

    state_schema = _StampedState

    def __init__(self, guard: Guard) -> None:
        super().__init__()
        self._guard = adapting.checked_guard(guard)

    def wrap_tool_call(self, request: Any, handler: _Handler) -> Any:
        return complete(self._check_tool(request, handler), graphs.PAUSES)

    async def awrap_tool_call(self, request: Any, handler: _Handler) -> Any:
        return await acomplete(self._check_tool(request, handler), graphs.PAUSES)

    def wrap_model_call(self, request: Any, handler: _Handler) -> Any:
        return complete(self._check_model(request, handler), graphs.PAUSES)

    async def awrap_model_call(self, request: Any, handler: _Handler) -> Any:
        return await acomplete(self._check_model(request, handler), graphs.PAUSES)

    def _resume(self, request: Any) -> tuple[Run, bool]:
        messages = graphs.messages_in(request.state)
        run, nested = graphs.resume(self._guard, get_config(), request.runtime.execution_info, messages, _never)
        # It survives when a summary has replaced every message.
        if stamp := request.state.get(graphs.STAMP):
            run._state.inherit(stamp)
        return run, nested

    def _check_tool(self, request: Any, handler: _Handler) -> Steps[Any]:
        run, _ = self._resume(request)
        decision = yield from graphs.check_call(run, request.tool_call, request.tool)
        return (yield from graphs.run_tool(run, decision, request, handler))

    def _check_model(self, request: Any, handler: _Handler) -> Steps[Any]:
        run, nested = self._resume(request)
        state = run._state
        for tool in request.tools:
            # A dict is a tool that the provider runs, unless it only declares a function.
            if isinstance(tool, dict) and not _is_function(tool):
                library = f"provider.{tool.get('type') or next(iter(tool), '')}"
                names = tool.get("allowed_tools") if isinstance(tool.get("allowed_tools"), list) else None
                state.sources.update(dict.fromkeys(adapting.hosted_sources(state.layers, library, names or ())))
        if adapting.screens_text(state.layers):
            request = request.override(messages=[_view(state, each) for each in request.messages])
        response = yield from _call_model(state, request, handler)
        if not nested and _is_final(response):
            response = yield from _check_answer(state, request, handler, response)
        result = [graphs.stamped(each, state) for each in response.result]
        # What follows the model's message only acknowledges a structured answer.
        for message in result[1:]:
            message.response_metadata[graphs.STAMP]["own"] = True
        return ExtendedModelResponse(replace(response, result=result), Command(update={graphs.STAMP: state.stamp()}))


def _never(message: Any) -> bool:
    return False


def _is_function(tool: dict[str, Any]) -> bool:
    return tool.get("type") == "function" or ("type" not in tool and "name" in tool)


def _view(state: State, message: Any) -> Any:
    found = graphs.read(message)
    return graphs.with_text(message, adapting.view(state, found)) if found else message


def _call_model(state: State, request: Any, handler: _Handler) -> Steps[Any]:
    tokens = count_tokens_approximately([*filter(None, [request.system_message]), *request.messages])
    state.check_model_call(tokens)
    response = yield Wait(lambda: handler(request), blocks=False)
    answer = response.result[0]
    usage = answer.usage_metadata or {"input_tokens": 0, "output_tokens": count_tokens_approximately([answer])}
    state.charge(max(usage["input_tokens"] - tokens, 0), usage["output_tokens"])
    return response


def _is_final(response: Any) -> bool:
    return response.structured_response is not None or not response.result[0].tool_calls


def _text(response: Any) -> str:
    structured = response.structured_response
    return str(response.result[0].text) if structured is None else to_json(structured, fallback=str).decode()


def _check_answer(state: State, request: Any, handler: _Handler, response: Any) -> Steps[Any]:
    history = list(request.messages)

    def retry(reason: str) -> Steps[str]:
        nonlocal response
        history.extend([AIMessage(_text(response)), HumanMessage(reason)])
        again = request.override(messages=list(history), tools=[], tool_choice=None)
        response = yield from _call_model(state, again, handler)
        return _text(response)

    is_structured = response.structured_response is not None
    text, decision = yield from texts.check_output(state, _text(response), retry)
    if not is_structured:
        answer = graphs.with_text(response.result[0], text, alone=not decision.allowed)
        return replace(response, result=[answer.model_copy(update={"tool_calls": []})])
    if not decision.allowed:
        raise Refused(decision)
    return response
