"""Following values back through the provenance graph, given what each one is made from."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from agentic_guard.interpret.values import Const, Site, Slot, Symbol, Text, Value

Path = tuple[Hashable, ...]
Kind = Literal["remote", "local", "source", "document", "private", "model", "argument", "state", "file", "unseen"]
"""`document` is a file that someone chose, `file` one that the code chose, `argument` a tool's, and `state`
that of the agent that calls the tool."""

_MAX_KEYS = 4
_MAX_PATHS = 4
_MAX_VIA = 4


class Root(Struct, frozen=True):
    kind: Kind
    label: str
    site: Site
    symbol: Symbol
    reason: str = ""
    via: tuple[Site, ...] = ()
    """Where it was put into longer strings, in order."""

    def overlaps(self, other: "Root") -> bool:
        """Whether they are one value, or one is part of the other, as `args.to` is of `args`."""
        shorter, longer = sorted((f"{self.label}.", f"{other.label}."), key=len)
        return self.symbol is other.symbol and longer.startswith(shorter)


Steps = Sequence[tuple[Value, Path] | Root]
_Visit = tuple[Value, Path, tuple[Site, ...]]


class Reach(Struct):
    """What a walk met, nearest first."""

    values: dict[Value, None]
    roots: dict[Hashable, Root]
    slots: list[_Visit]
    """Where it stopped short."""


class Walker:
    def __init__(self, steps: Callable[[Value, Path, str | None], Steps]) -> None:
        self._steps = steps
        self._stretches: dict[object, Reach] | None = None

    @contextmanager
    def settled(self) -> Iterator[None]:
        """No value changes in here, so the stretch from one slot to the next is walked once for all who pass."""
        steps = self._steps
        self._stretches, self._steps = {}, cache(steps)
        try:
            yield
        finally:
            self._stretches, self._steps = None, steps

    def roots(self, start: Value, path: Path, danger: str | None) -> list[Root]:
        found: dict[Hashable, Root] = {}
        for reach, via in self._walk(start, path, danger, None):
            for name, root in reach.roots.items():
                if name not in found:
                    found[name] = replace(root, via=_joined(root.via, via)) if via else root
        return list(found.values())

    def values(self, start: Value, closed: type[Value] | None) -> list[Value]:
        found: dict[Value, None] = {}
        for reach, _ in self._walk(start, (), None, closed):
            found.update(reach.values)
        return list(found)

    def _walk(
        self, start: Value, path: Path, danger: str | None, closed: type[Value] | None
    ) -> Iterator[tuple[Reach, tuple[Site, ...]]]:
        """Each stretch of the way, with the strings that its text was then put into."""
        if self._stretches is None or closed is Slot:
            yield self._stretch(start, path, danger, closed, to_slots=False), ()
            return
        seen = {start: [path]}
        queue: list[_Visit] = [(start, path, ())]
        for value, path, via in queue:
            if (reach := self._stretches.get(key := (value, path, danger, closed))) is None:
                reach = self._stretches[key] = self._stretch(value, path, danger, closed, to_slots=True)
            yield reach, via
            for slot, onward, inner in reach.slots:
                if (admitted := _admit(seen.setdefault(slot, []), onward)) is not None:
                    queue.append((slot, admitted, _joined(inner, via) if inner else via))

    def _stretch(
        self, start: Value, path: Path, danger: str | None, closed: type[Value] | None, *, to_slots: bool
    ) -> Reach:
        reach = Reach({}, {}, [])
        seen = {start: [path]}
        queue: list[_Visit] = [(start, path, ())]
        for value, path, via in queue:  # Breadth first, so that each root comes with its shortest way.
            reach.values[value] = None
            if type(value) is closed:
                continue
            if type(value) is Text and value.site not in via and len(via) < _MAX_VIA:
                via = (value.site, *via)
            for step in self._steps(value, path, danger):
                if isinstance(step, tuple):
                    inner, onward = step
                    if type(inner) is Const:
                        reach.values[inner] = None
                    elif (admitted := _admit(seen.setdefault(inner, []), onward[:_MAX_KEYS])) is not None:
                        (reach.slots if to_slots and type(inner) is Slot else queue).append((inner, admitted, via))
                elif (name := (step.kind, step.symbol, step.label)) not in reach.roots:
                    reach.roots[name] = replace(step, via=via) if via else step
        return reach


def _admit(paths: list[Path], path: Path) -> Path | None:
    """The path, unless a value has been visited with it. Cycles multiply paths, so past a few only one key counts."""
    if len(paths) > _MAX_PATHS:
        path = path[:1]
    if path in paths:
        return None
    paths.append(path)
    return path


def _joined(inner: tuple[Site, ...], outer: tuple[Site, ...]) -> tuple[Site, ...]:
    return (*(site for site in inner if site not in outer), *outer)[-_MAX_VIA:]
