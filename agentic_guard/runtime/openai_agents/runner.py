"""The SDK's `Runner`, under a guard."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import agents

from agentic_guard.runtime import adapting
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.openai_agents.hooks import attach
from agentic_guard.runtime.openai_agents.turn import TURN, Turn


class GuardedRunner:
    """Has the methods of `Runner`, which also take `guard_run`: a run from `Guard.start` to use for the conversation.

    Any `agents` that it is given are checked at once for sinks beyond its reach, and all others when they are run.
    """

    def __init__(self, guard: Guard, *agents: Any) -> None:
        self._guard = adapting.checked_guard(guard)
        for agent in agents:
            attach(agent, guard._layers)

    async def run(self, starting_agent: Any, input: Any, *, guard_run: Run | None = None, **options: Any) -> Any:
        with self._turn(starting_agent, input, guard_run, options) as turn:
            result = await agents.Runner.run(starting_agent, input, **options)
        if _is_unchecked(turn, result):
            result.final_output = await turn.run.acheck_output(result.final_output)
        return result

    def run_sync(self, starting_agent: Any, input: Any, *, guard_run: Run | None = None, **options: Any) -> Any:
        with self._turn(starting_agent, input, guard_run, options) as turn:
            result = agents.Runner.run_sync(starting_agent, input, **options)
        if _is_unchecked(turn, result):
            result.final_output = turn.run.check_output(result.final_output)
        return result

    def run_streamed(self, starting_agent: Any, input: Any, *, guard_run: Run | None = None, **options: Any) -> Any:
        with self._turn(starting_agent, input, guard_run, options):
            return agents.Runner.run_streamed(starting_agent, input, **options)

    @contextmanager
    def _turn(self, agent: Any, given: Any, own: Run | None, options: dict[str, Any]) -> Iterator[Turn]:
        guard, session = self._guard, options.get("session")
        attach(agent, guard._layers)
        key = options.get("conversation_id") if session is None else session.session_id
        run, _ = adapting.run_for(guard, None if key is None else str(key), own)
        # A paused run's tools come before its next request, and the guard never sees what the server keeps.
        is_paused = isinstance(given, agents.RunState)
        is_unseen = bool(options.get("conversation_id")) or (is_paused and not run._state.seen)
        if previous := options.get("previous_response_id"):
            if stamp := guard._responses.get(previous):
                run._state.inherit(stamp)
            is_unseen |= not stamp
        if is_unseen:
            run._state.sources[adapting.UNSEEN] = None
        turn = Turn(guard, run, options, adapting.CALLER.get())
        token = TURN.set(turn)
        try:
            yield turn
        finally:
            TURN.reset(token)


def _is_unchecked(turn: Turn, result: Any) -> bool:
    """With `tool_use_behavior`, a tool's result can be the answer."""
    return not turn.answered and turn.caller is None and isinstance(result.final_output, str)
