"""The guard for a LangGraph `ToolNode`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langchain_core.messages import AIMessage
from langchain_core.messages.utils import count_tokens_approximately
from langchain_core.runnables import RunnableConfig
from langgraph.prebuilt import ToolNode
from langgraph.runtime import Runtime

from agentic_guard.runtime import graphs
from agentic_guard.runtime.adapting import Message, checked_guard
from agentic_guard.runtime.decisions import Decision
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.options import require
from agentic_guard.runtime.state import State
from agentic_guard.runtime.steps import Steps, acomplete, complete

__all__ = ["GuardedToolNode"]

_Decided = tuple[Run, dict[int, Decision]]
_DECIDED: ContextVar[_Decided] = ContextVar("decided")
"""The run of the node in progress, and its decisions by the identity of the call, since a model can repeat an id."""


class GuardedToolNode(ToolNode):
    """A `ToolNode` that checks each call and result. It does not see the model, so it checks no input or answer."""

    def __init__(self, tools: Sequence[Any], guard: Guard, **options: Any) -> None:
        self._guard = checked_guard(guard)
        self._history_key = options.get("messages_key", "messages")
        require(not options.keys() & {"wrap_tool_call", "awrap_tool_call"}, "the guard is this node's one wrapper")
        for tool in tools:
            require(not isinstance(tool, dict), "the guard cannot intercept a provider's tool: use `GuardMiddleware`")
        super().__init__(tools, wrap_tool_call=_wrap, awrap_tool_call=_awrap, **options)

    # A pause runs the whole node again. So no tool starts until every call is decided, or it would run twice.
    def _func(self, input: Any, config: RunnableConfig, runtime: Runtime) -> Any:
        with _holding(complete(self._decide(input, config, runtime), graphs.PAUSES)):
            return super()._func(input, config, runtime)

    async def _afunc(self, input: Any, config: RunnableConfig, runtime: Runtime) -> Any:
        with _holding(await acomplete(self._decide(input, config, runtime), graphs.PAUSES)):
            return await super()._afunc(input, config, runtime)

    def _decide(self, input: Any, config: RunnableConfig, runtime: Runtime) -> Steps[_Decided]:
        messages = graphs.messages_in(self._extract_state(input, config), self._history_key)
        run, _ = graphs.resume(self._guard, config, runtime.execution_info, messages, _is_original)
        state, decisions = run._state, dict[int, Decision]()
        _book(state, messages)
        calls, _ = self._parse_input(input)
        key = tuple(call["id"] for call in calls)
        earlier, asked = state.paused.pop(key, []), []
        try:
            for position, call in enumerate(calls):
                decision = yield from graphs.check_call(run, call, self.tools_by_name.get(call["name"]))
                asked += [position] * (decision.reason in ("approved", "denied"))
                # LangGraph replays the answers by their order. If an audit has changed that, a yes is another call's.
                if decision.reason == "approved" and asked[: len(earlier)] != earlier[: len(asked)]:
                    state.withdraw(decision)
                    decision = state.refuse(Decision("call", False, "error", decision.tool, "answers out of order"))
                decisions[id(call)] = decision
        except GeneratorExit:
            state.paused[key] = [*asked, len(decisions)]
            for decision in decisions.values():
                state.withdraw(decision)
            raise
        return run, decisions


@contextmanager
def _holding(decided: _Decided) -> Iterator[None]:
    token = _DECIDED.set(decided)
    try:
        yield
    finally:
        _DECIDED.reset(token)


def _run_tool(request: Any, handler: Callable[[Any], Any]) -> Steps[Any]:
    run, decisions = _DECIDED.get()
    return graphs.run_tool(run, decisions[id(request.tool_call)], request, handler)


def _wrap(request: Any, handler: Callable[[Any], Any]) -> Any:
    return complete(_run_tool(request, handler), graphs.PAUSES)


async def _awrap(request: Any, handler: Callable[[Any], Any]) -> Any:
    return await acomplete(_run_tool(request, handler), graphs.PAUSES)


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
