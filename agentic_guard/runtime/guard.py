"""The guard, and one conversation under it."""

from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike
from pathlib import Path

from agentic_guard.runtime import calls, texts
from agentic_guard.runtime.auditor import Auditor
from agentic_guard.runtime.budget import Budget
from agentic_guard.runtime.decisions import Decision, Request
from agentic_guard.runtime.options import amount, require, strings
from agentic_guard.runtime.policy import Policy
from agentic_guard.runtime.recent import Recent
from agentic_guard.runtime.scout import Scout
from agentic_guard.runtime.screens import Screens
from agentic_guard.runtime.state import Layers, State
from agentic_guard.runtime.steps import Steps, Wait, acomplete, complete
from agentic_guard.runtime.tools import Tools, built_in

_File = str | PathLike[str]
_MOST_RUNS = 1000
_MOST_ANSWERS = 20_000


class Run:
    """One conversation. `Guard.start` makes it. A method whose name starts with `a` is the async twin of another."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def id(self) -> str:
        return self._state.id

    @property
    def request(self) -> str:
        """What the model may see of the user's first message."""
        return next(iter(self._state.views.values()), "")

    @property
    def sources(self) -> tuple[str, ...]:
        """All that has brought outside text into the conversation."""
        return tuple(self._state.sources)

    @property
    def decisions(self) -> list[Decision]:
        """Every decision so far, masked as in the log."""
        return list(self._state.decisions)

    def check_input(self, text: str) -> str:
        """What the model may see of a later message from the user."""
        require(isinstance(text, str), "the user's message must be a string")
        return texts.check_input(self._state, text)

    def check_model_call(self, tokens: int) -> Decision:
        """Book a request of this size. Raises `Refused` if the budget or the policy forbids it."""
        return self._state.check_model_call(tokens)

    def charge(self, *, input_tokens: int = 0, output_tokens: int = 0) -> None:
        """Book what a model call used beyond the tokens that were checked."""
        self._state.charge(input_tokens, output_tokens)

    def check_call(self, name: str, arguments: object, description: str = "") -> Decision:
        """Whether the tool may run. If so, call it with the decision's `arguments`."""
        return complete(calls.check_call(self._state, name, arguments, description))

    async def acheck_call(self, name: str, arguments: object, description: str = "") -> Decision:
        return await acomplete(calls.check_call(self._state, name, arguments, description))

    def check_result(self, name: str, text: object) -> str:
        """What the model may see of a tool's result."""
        return complete(texts.check_result(self._state, name, text)).text

    async def acheck_result(self, name: str, text: object) -> str:
        return (await acomplete(texts.check_result(self._state, name, text))).text

    def check_output(self, text: str, retry: Callable[[str], object] | None = None) -> str:
        """What the user may see. `retry` is given the reason why an answer failed, and returns another."""
        return complete(self._output(text, retry)).text

    async def acheck_output(self, text: str, retry: Callable[[str], object] | None = None) -> str:
        return (await acomplete(self._output(text, retry))).text

    def _output(self, text: str, retry: Callable[[str], object] | None) -> Steps[texts.Checked]:
        return texts.check_output(self._state, text, partial(_again, retry) if retry else None)


def _again(retry: Callable[[str], object], reason: str) -> Steps[str]:
    answer = yield Wait(partial(retry, reason))
    if not isinstance(answer, str):
        raise TypeError("`retry` must return the new answer's text")
    return answer


class Guard:
    """Once outside text has entered a conversation, lets a tool act only if `approve` returns `True`.

    `taxonomy` names files of your own rows. The results of `trusted` tools are no outside text. `timeout` is how many
    seconds the approver and the validator may take.
    """

    def __init__(
        self,
        approve: Callable[[Request], object] | None = None,
        *,
        policy: Policy | None = None,
        budget: Budget | None = None,
        screens: Screens | None = None,
        scout: Scout | None = None,
        auditor: Auditor | None = None,
        taxonomy: _File | Iterable[_File] | None = None,
        trusted: Iterable[str] = (),
        timeout: float | None = None,
    ) -> None:
        require(approve is None or callable(approve), "`approve` takes a function of the request")
        given = ((policy, Policy), (budget, Budget), (screens, Screens), (scout, Scout), (auditor, Auditor))
        for layer, kind in given:
            require(layer is None or isinstance(layer, kind), f"`{kind.__name__.lower()}` takes `{kind.__name__}(...)`")
        amount(timeout, "timeout")
        files = [taxonomy] if isinstance(taxonomy, str | PathLike) else list(taxonomy or ())
        tools = Tools([Path(each) for each in files]) if files else built_in()
        names = frozenset(strings(trusted, "trusted"))
        self._layers = Layers(approve, policy, budget, screens, scout, auditor, tools, names, timeout)
        # Only adapters fill these: a run from `start` lives as long as the app holds it.
        self._runs: Recent[Run] = Recent(_MOST_RUNS)
        self._responses: Recent[dict[str, object]] = Recent(_MOST_ANSWERS)
        self._clean_answers: Recent[bool] = Recent(_MOST_ANSWERS)

    def start(self, user_request: str, untrusted: Iterable[str] = ()) -> Run:
        """Begin a conversation. `untrusted` is the outside text that your own code gives to the model."""
        run = Run(State(self._layers))
        for text in strings(untrusted, "untrusted"):
            texts.declare(run._state, text)
        run.check_input(user_request)
        return run

    def find(self, conversation: object) -> Run | None:
        """The run that an adapter keeps for a `thread_id`, a `session_id` or a `conversation_id`."""
        return self._runs.get(str(conversation))
