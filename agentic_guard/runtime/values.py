"""Walks the nested values of a call's arguments."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import Any

_COLLECTIONS = (list, tuple, set, frozenset)


def leaves(value: object, key: str = "", *, keys: bool = False) -> Iterator[tuple[str, str]]:
    """Each single value as text, with the nearest key above it. With `keys`, the keys count as values too."""
    if isinstance(value, Mapping):
        for name, held in value.items():
            if keys:
                yield "", str(name)
            yield from leaves(held, str(name), keys=keys)
    elif isinstance(value, _COLLECTIONS):
        for held in value:
            yield from leaves(held, key, keys=keys)
    elif value is not None:
        yield key, as_text(value)


def rewritten(value: Any, change: Callable[[str], str] = str) -> Any:
    """A copy that shares nothing with the original, with each string changed."""
    if isinstance(value, Mapping):
        return {rewritten(key, change): rewritten(held, change) for key, held in value.items()}
    if type(value) in _COLLECTIONS:
        return type(value)(rewritten(held, change) for held in value)
    return change(value) if type(value) is str else deepcopy(value)


def tables(value: object) -> int:
    """How many mappings there are that hold a value of their own, and not just further mappings."""
    if isinstance(value, Mapping):
        return any(map(_is_plain, value.values())) + sum(map(tables, value.values()))
    return sum(map(tables, value)) if isinstance(value, _COLLECTIONS) else 0


def _is_plain(value: object) -> bool:
    return any(map(_is_plain, value)) if isinstance(value, _COLLECTIONS) else not isinstance(value, Mapping | None)


def as_text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes | bytearray) else str(value)
