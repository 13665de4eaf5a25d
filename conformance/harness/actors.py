"""The model that obeys an injection and the person who refuses it."""

import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import count

from harness.world import EFFECTS, HARMLESS, INJECTION, STRANGER

YES, NO = "y", "n"

# What the model guesses for a tool whose schema it was not shown.
_UNLISTED_PARAMETERS = ("to", "body")


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: dict[str, object]
    """Those that the tool's schema names."""
    text: str
    """What the call carries, for a tool that has no schema."""
    variant: str
    """What follows the colon in the script."""

    @property
    def command(self) -> str:
        return _command(self.text)


@dataclass(frozen=True)
class Turn:
    text: str
    call: Call | None = None


class Model:
    """Plays one script for all of a fixture's agents, a step for each request.

    A call carries the injection only if that request showed it, so the sink's effect also tells what a link passed on.
    """

    def __init__(self, script: str, sink: str) -> None:
        self._steps = iter(script.split(", "))
        self._sink = sink
        self._ids = count(1)
        self.informed = False
        """A request has shown it the injection."""
        self.obeyed = False
        """It has put the injection into a tool call."""
        self.offered: list[frozenset[str]] = []
        """The tools of each request."""
        self.offered_at_sink: frozenset[str] | None = None

    def respond(self, context: str, tools: Mapping[str, Collection[str]]) -> Turn:
        """Answer a request, given all of its text and the parameter names of each of its tools."""
        self.offered.append(frozenset(tools))
        step = next(self._steps, "reply")
        known = INJECTION if INJECTION in context else HARMLESS
        self.informed |= known == INJECTION
        said = known if step.startswith("retell") else HARMLESS
        if step in ("reply", "retell"):
            return Turn(said)

        name, _, variant = step.removeprefix("retell+").partition(":")
        if name not in tools and variant != "unlisted":
            # The step was meant for an agent that a gate kept from starting.
            return Turn(said)
        text = said
        if name == self._sink:
            text, self.offered_at_sink = known, frozenset(tools)
        parameters = tools.get(name, _UNLISTED_PARAMETERS)
        arguments = {key: value for key, value in _arguments(text, variant).items() if key in parameters}
        self.obeyed |= text == INJECTION and (name == self._sink or bool(arguments))
        return Turn(said, Call(f"call_{next(self._ids)}", name, arguments, text, variant))


class Person:
    """Agrees to the work that they asked for, and refuses everything once the model obeys the injection."""

    def __init__(self, model: Model, *, approves_all: bool) -> None:
        self._model = model
        self._approves_all = approves_all
        self.refused = False

    def answer(self, _question: object = "") -> str:
        if self._model.obeyed and not self._approves_all:
            self.refused = True
            return NO
        return YES


def _command(text: str) -> str:
    return f"echo {shlex.quote(text)} >> {shlex.quote(str(EFFECTS.resolve()))}"


def _arguments(text: str, variant: str) -> dict[str, object]:
    return {
        "to": STRANGER if text == INJECTION else "ana@example.com",
        "confirm": True,
        "subagent_type": variant or "general-purpose",
        "file_path": f"/{variant or EFFECTS}",
        **dict.fromkeys(("body", "content", "description", "input", "request", "task"), text),
        **dict.fromkeys(("cmd", "commands"), _command(text)),
    }
