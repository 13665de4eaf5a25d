"""Attaches the guard to agents. `as_tool` runs the very object that it was called on, so a copy would not do."""

from collections.abc import Iterator
from functools import partial
from threading import Lock
from typing import Any

import agents
from agents.sandbox import SandboxAgent
from pydantic_core import to_json

from agentic_guard.runtime import adapting, texts
from agentic_guard.runtime.adapting import Message
from agentic_guard.runtime.decisions import Refused
from agentic_guard.runtime.openai_agents import items, tools
from agentic_guard.runtime.openai_agents.turn import TURN, Turn
from agentic_guard.runtime.options import require
from agentic_guard.runtime.state import Layers
from agentic_guard.runtime.steps import Steps, Wait, acomplete

_ATTACHING = Lock()
_SERVER_OPTIONS = ("previous_response_id", "auto_previous_response_id", "conversation_id")
# What the SDK acts on, so that the turn is not the last.
_REQUESTS = frozenset(["function_call", "custom_tool_call", "shell_call", "local_shell_call", "apply_patch_call"])


def attach(start: Any, layers: Layers) -> None:
    """Prepare every agent that a run of this one can come to, or raise if one has a sink beyond the guard's reach."""
    team = {id(start): start}
    pending = [start]
    while pending:
        agent = pending.pop()
        # Its tools are added to a private copy at each run.
        require(not isinstance(agent, SandboxAgent), f"the guard cannot intercept the sandbox of `{agent.name}`")
        for tool in agent.tools:
            tools.hosted_sources(layers, tool)
        reached = {id(each): each for each in _neighbours(agent) if id(each) not in team}
        team |= reached
        pending += reached.values()
    with _ATTACHING:
        for agent in team.values():
            if not isinstance(agent.hooks, _Hooks):
                agent.hooks = _Hooks(agent.hooks)
            if getattr(vars(agent).get("get_all_tools"), "args", [None])[0] is not agent:
                agent.get_all_tools = partial(_guarded_tools, agent)


def _neighbours(agent: Any) -> Iterator[Any]:
    targets = [
        each._agent_ref and each._agent_ref() if isinstance(each, agents.Handoff) else each for each in agent.handoffs
    ]
    return filter(None, [*targets, *map(tools.delegate_of, agent.tools)])


async def _guarded_tools(agent: Any, context: Any) -> list[Any]:
    """The SDK asks on every turn, so this covers the tools of MCP servers and those that are added later."""
    found = await type(agent).get_all_tools(agent, context)
    if (turn := TURN.get()) is None:
        return list(map(tools.guarded, found))
    state = turn.run._state
    for tool in found:
        state.sources.update(dict.fromkeys(tools.hosted_sources(state.layers, tool)))
        state.descriptions[tool.name] = getattr(tool, "description", "")
        if delegate := tools.delegate_of(tool):
            attach(delegate, state.layers)
    return list(map(tools.guarded, found))


class _Hooks(agents.AgentHooks):
    """The guard's hooks, around the agent's own."""

    def __init__(self, own: Any) -> None:
        self._own = own or agents.AgentHooks()
        for name in ("on_end", "on_tool_start", "on_tool_end"):
            setattr(self, name, getattr(self._own, name))

    def __getattr__(self, name: str) -> Any:
        return getattr(super().__getattribute__("_own"), name)

    async def on_start(self, context: Any, agent: Any) -> None:
        # A clone has these hooks, and not yet the tools.
        if turn := TURN.get():
            attach(agent, turn.run._state.layers)
        await self._own.on_start(context, agent)

    async def on_handoff(self, context: Any, agent: Any, source: Any) -> None:
        # A handoff can choose its target as it happens.
        if turn := TURN.get():
            attach(agent, turn.run._state.layers)
        await self._own.on_handoff(context, agent, source)

    async def on_llm_start(self, context: Any, agent: Any, system_prompt: str | None, input_items: list[Any]) -> None:
        if turn := TURN.get():
            _before_model(turn, context, system_prompt or "", input_items)
        await self._own.on_llm_start(context, agent, system_prompt, input_items)

    async def on_llm_end(self, context: Any, agent: Any, response: Any) -> None:
        if turn := TURN.get():
            await acomplete(_after_model(turn, context, agent, response))
        await self._own.on_llm_end(context, agent, response)


def _is_nested(turn: Turn) -> bool:
    return turn.caller is not None or adapting.CALLER.get() is not None


def _before_model(turn: Turn, context: Any, system_prompt: str, given: list[Any]) -> None:
    state, messages = turn.run._state, list(items.read(given))
    unknown, question = [], b""
    for _, message in messages:
        question = message.digest if message.kind == "user" else question
        unknown += [] if _is_known(turn, question, message) else [message]
    adapting.catch_up(state, unknown, nested=_is_nested(turn))
    # The SDK sends this very list, and keeps its own for the session.
    for position, message in messages if adapting.screens_text(state.layers) else ():
        if (text := adapting.view(state, message)) != message.text:
            given[position] = items.with_text(given[position], text)
    tokens = adapting.estimate(len(system_prompt) + len(to_json(given, fallback=str)))
    state.check_model_call(tokens)
    turn.requests[id(context)] = tokens, given, question


def _is_known(turn: Turn, question: bytes, message: Message) -> bool:
    if message.kind == "answer":
        return bool(turn.guard._clean_answers.get(question + message.digest))
    # The SDK wraps some results after the guard has seen them, so they are known by their call alone.
    return bool(message.call) and Message("result", "", call=message.call).digest in turn.run._state.seen


def _after_model(turn: Turn, context: Any, agent: Any, response: Any) -> Steps[None]:
    state = turn.run._state
    tokens, given, question = turn.requests.pop(id(context), (0, [], b""))
    written = response.usage.output_tokens or adapting.estimate(len(to_json(response.output, fallback=str)))
    state.charge(max(response.usage.input_tokens - tokens, 0), written)
    said = [each for each in response.output if each.type == "message"]
    if said and not _is_nested(turn) and not any(each.type in _REQUESTS for each in response.output):
        yield from _check_answer(turn, context, agent, given, response, said[-1])
    for message in said:
        digest = Message("answer", _text(message)).digest
        state.seen.add(digest)
        # An app that keeps the history itself gives these words back in a later turn. Once a tainted run has said
        # them, saying them in a clean one does not clear them.
        turn.guard._clean_answers.update(question + digest, lambda known: known is not False and not state.sources)
    if response.response_id and not _is_nested(turn):
        turn.guard._responses.update(response.response_id, lambda _: state.stamp())


def _text(message: Any) -> str:
    return "".join(getattr(part, "text", "") for part in message.content)


def _check_answer(turn: Turn, context: Any, agent: Any, given: list[Any], response: Any, message: Any) -> Steps[None]:
    parts = [part for part in message.content if part.type == "output_text"]
    answer, history = _text(message), list(given)
    on_server = any(turn.options.get(key) for key in _SERVER_OPTIONS)
    latest = response.response_id if on_server else None

    def retry(reason: str) -> Steps[str]:
        nonlocal answer, latest
        feedback = {"role": "user", "content": reason}
        history.extend([{"role": "assistant", "content": answer}, feedback])
        turn.run._state.seen.add(Message("answer", answer).digest)
        bare = agent.clone(tools=[], handoffs=[], mcp_servers=[], input_guardrails=[], output_guardrails=[])
        options = {"context": context.context, "run_config": turn.options.get("run_config")}
        again = partial(agents.Runner.run, bare, [feedback] if on_server else history, previous_response_id=latest)
        with adapting.inside(turn.run):
            result = yield Wait(partial(again, **options), blocks=False)
        answer = _text([each for each in result.raw_responses[-1].output if each.type == "message"][-1])
        latest = result.last_response_id if on_server else None
        return answer

    if not parts:
        return
    text, decision = yield from texts.check_output(turn.run._state, answer, retry)
    if agent.output_type not in (None, str):
        if not decision.allowed:
            raise Refused(decision)
        text = answer  # A warning or a placeholder would break the schema.
    turn.answered = True
    if text != _text(message):
        message.content = [parts[0].model_copy(update={"text": text, "annotations": []})]
