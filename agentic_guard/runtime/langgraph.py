"""The guard for a LangGraph `ToolNode`."""

from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.utils import count_tokens_approximately
from langgraph.prebuilt import ToolNode

from agentic_guard.runtime import graphs
from agentic_guard.runtime.adapting import Message, checked_guard
from agentic_guard.runtime.guard import Guard
from agentic_guard.runtime.options import require
from agentic_guard.runtime.state import State
from agentic_guard.runtime.steps import Steps, acomplete, complete

__all__ = ["GuardedToolNode"]


class GuardedToolNode(ToolNode):
    """A `ToolNode` that checks each call and result. It does not see the model, so it checks no input or answer."""

    def __init__(self, tools: Sequence[Any], guard: Guard, **options: Any) -> None:
        self._guard = checked_guard(guard)
        self._history_key = options.get("messages_key", "messages")
        require(not options.keys() & {"wrap_tool_call", "awrap_tool_call"}, "the guard is this node's one wrapper")
        for tool in tools:
            require(not isinstance(tool, dict), "the guard cannot intercept a provider's tool: use `GuardMiddleware`")
        super().__init__(tools, wrap_tool_call=self._wrap, awrap_tool_call=self._awrap, **options)

    def _wrap(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        return complete(self._check(request, handler), graphs.PAUSES)

    async def _awrap(self, request: Any, handler: Callable[[Any], Any]) -> Any:
        return await acomplete(self._check(request, handler), graphs.PAUSES)

    def _check(self, request: Any, handler: Callable[[Any], Any]) -> Steps[Any]:
        runtime, messages = request.runtime, graphs.messages_in(request.state, self._history_key)
        run, _ = graphs.resume(self._guard, runtime.config, runtime.execution_info, messages, _is_original)
        _book(run._state, messages)
        return (yield from graphs.check_tool(run, request, handler))


def _is_original(message: Any) -> bool:
    """Whether a model's message is as the model gave it. One rebuilt from text has lost the results that led to it."""
    has_metadata = message.response_metadata or (message.id or "").startswith("lc_run")
    return isinstance(message, AIMessage) and bool(has_metadata or message.tool_calls or message.usage_metadata)


def _book(state: State, messages: list[Any]) -> None:
    """Put the model call that asked for these tools to the budget, once. It is over, but a refusal ends the loop."""
    if not (messages and (calls := getattr(messages[-1], "tool_calls", None))):
        return
    digest = Message("answer", "", call=f"{messages[-1].id} {calls[0]['id']}").digest
    with state.catching_up:
        if digest not in state.seen:
            usage = messages[-1].usage_metadata or {}
            state.check_model_call(usage.get("input_tokens") or count_tokens_approximately(messages[:-1]))
            state.charge(0, usage.get("output_tokens") or count_tokens_approximately(messages[-1:]))
            state.seen.add(digest)
