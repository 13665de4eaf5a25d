"""What the adapters share: finding a conversation's run, and accounting for messages that the guard did not see."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import blake2b
from typing import Literal, NamedTuple

from agentic_guard.runtime import texts
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.history import Entry
from agentic_guard.runtime.options import require
from agentic_guard.runtime.state import Layers, State

UNSEEN = "earlier turns"
"""The source that stands for a past which the guard cannot vouch for."""
OPTION = "guard_run"

CALLER: ContextVar[Run | None] = ContextVar("caller", default=None)
"""The run whose tool is running. An agent that the tool starts is part of that conversation."""

_CHARACTERS_PER_TOKEN = 4


class Message(NamedTuple):
    kind: Literal["user", "answer", "result"]
    text: str
    tool: str = ""
    call: str = ""

    @property
    def digest(self) -> bytes:
        # A result is known by its call too, since the same words can come from another tool.
        parts = (self.kind, self.tool, self.call, self.text)
        return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=16).digest()


def checked_guard(guard: Guard) -> Guard:
    require(isinstance(guard, Guard), "an adapter takes a `Guard`")
    return guard


def run_for(guard: Guard, key: Hashable | None, given: object) -> tuple[Run, bool]:
    """The run of the conversation with this key, and whether it is in one of that run's tools."""
    caller = CALLER.get()
    if caller and caller._state.layers is guard._layers:
        if isinstance(given, Run):
            caller._state.sources.update(dict.fromkeys(given.sources))
        return caller, True
    is_own = isinstance(given, Run) and given._state.layers is guard._layers
    require(given is None or is_own or caller, f"`{OPTION}` takes a run that this guard has started")

    def choose(known: Run | None) -> Run:
        run = given if isinstance(given, Run) and is_own else known or Run(State(guard._layers))
        if known and known is not run:
            run._state.inherit(known._state.stamp())
        return run

    run = choose(None) if key is None else guard._runs.update(key, choose)
    run._state.sources.update(dict.fromkeys(caller.sources if caller else ()))
    return run, caller is not None


@contextmanager
def inside(run: Run) -> Iterator[None]:
    token = CALLER.set(run)
    try:
        yield
    finally:
        CALLER.reset(token)


def catch_up(state: State, messages: Iterable[Message], *, nested: bool) -> None:
    """Enter the messages that are new to this run. The user of a `nested` agent is a model."""
    # A parallel call must not find a message marked as seen, and not yet entered.
    with state.catching_up:
        for message in messages:
            if (digest := message.digest) in state.seen:
                continue
            if message.kind == "result":
                texts.enter_result(state, message.tool, message.text).shown = state.redact(message.text)
            elif message.kind == "answer":
                shown = state.redact(message.text)
                state.enter(Entry("model", UNSEEN, message.text, shown, is_open=True), is_source=True)
            elif nested:
                continue
            elif message.text not in state.views:
                texts.check_input(state, message.text)
            state.seen.add(digest)


def view(state: State, message: Message) -> str:
    """What the model may see of a message now."""
    if message.kind == "result" and message.text in state.dropped:
        return texts.notice("dropped")
    known = state.views.get(message.text) if message.kind == "user" else None
    return state.redact(message.text) if known is None else known


def estimate(characters: int) -> int:
    return -(-characters // _CHARACTERS_PER_TOKEN)


def screens_text(layers: Layers) -> bool:
    return bool(layers.screens or (layers.policy and layers.policy.drop_flagged))


def hosted_sources(layers: Layers, library: str, names: Iterable[str] = ()) -> list[str]:
    """The sources among tools that run beyond the guard's reach. Any that can act is refused.

    `library` is their dotted name in the taxonomy, and `names` are those of a hosted server's tools.
    """
    row, label = layers.tools.library(library), library.rpartition(".")[2]
    if row:
        listed = [*row.sources, *row.sinks, *row.private, *row.outlets, *row.harmless]
        tools = {name: (name in row.sources, name in row.sinks) for name in listed}
    else:
        tools = {name: (True, layers.tools.role(name, "").acts) for name in names} or {label: (True, True)}
    for name, (_, acts) in tools.items():
        problem = f"the guard cannot intercept the hosted tool `{name}`"
        require(not acts, f"{problem}, which may have an effect: remove it, or run it as a function tool")
        if policy := layers.policy:
            is_free = policy.tools.get(name, ()) is None and name not in (*policy.writes, *policy.max_calls)
            require(is_free, f"{problem}, so the policy must allow it with any parameters, no cap and no approval")
    return [name for name, (is_source, _) in tools.items() if is_source and name not in layers.trusted]
