"""Calling a method on many values that are alike as if they were one, since their results would multiply."""

from collections.abc import Hashable, Sequence

from agentic_guard.interpret.values import UNNAMED, Bound, Call, Function, Member, Site, Slot, Value, options

MAX_ALIKE = 3


def folded(value: Value) -> Sequence[Value]:
    """The options of a value, with a slot in place of each large group of like ones."""
    several = options(value)
    if len(several) <= MAX_ALIKE:
        return several
    groups: dict[Hashable, list[Value]] = {}
    for each in several:
        groups.setdefault(_likeness(each), []).append(each)
    found: list[Value] = []
    for key, alike in groups.items():
        found += [Slot(key[0], alike)] if len(alike) > MAX_ALIKE and isinstance(key, tuple) else alike
    return found


def _likeness(value: Value) -> tuple[str, Site | None] | Value:
    """Anonymous values are alike, and so are a library's plain objects from one line that ran many times."""
    if not isinstance(value, Member | Call) or value.stores or getattr(value, "wraps", None):
        return value
    if value.package == UNNAMED:
        return UNNAMED, None
    is_plain = type(value) is Call and not any(isinstance(each, Function | Bound) for each in value.arguments)
    return (value.name, value.site) if is_plain and not getattr(value, "owner", None) else value
