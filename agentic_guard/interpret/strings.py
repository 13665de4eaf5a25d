"""Building strings."""

import re
import string
from collections.abc import Iterable

from agentic_guard.interpret.containers import items, lookup
from agentic_guard.interpret.machine import Names
from agentic_guard.interpret.values import (
    UNNAMED,
    Const,
    Map,
    Operation,
    Seq,
    Site,
    Symbol,
    Text,
    Unknown,
    Value,
    join,
    member,
    named,
    options,
)

MAX_LENGTH = 20_000
MAX_PARTS = 64

_NUMERIC_FORMAT = re.compile(r"[bdeEfFgGnoxX%,_]$|%[A-Za-z]")
_RESHAPING = frozenset(
    [
        "strip",
        "lstrip",
        "rstrip",
        "lower",
        "upper",
        "title",
        "capitalize",
        "casefold",
        "removeprefix",
        "removesuffix",
        "encode",
        "decode",
    ]
)
_QUESTIONS = frozenset(
    ["startswith", "endswith", "isdigit", "isalpha", "isalnum", "isspace", "isidentifier", "find", "index", "count"]
)
_SPLITTING = frozenset(["split", "rsplit", "splitlines", "partition", "rpartition"])


def is_string(value: Value) -> bool:
    return type(value) is Text or (type(value) is Const and isinstance(value.value, str))


def concatenate(pieces: Iterable[Value], site: Site) -> Value:
    parts: list[Value] = []
    for piece in pieces:
        for part in piece.parts if type(piece) is Text and len(piece.parts) < MAX_PARTS else (piece,):
            last = parts[-1] if parts else None
            if type(part) is Const and type(last) is Const and len(text := f"{last.value}{part.value}") < MAX_LENGTH:
                parts[-1] = Const(text, last.firm and part.firm)
            else:
                parts.append(part)
    if len(parts) == 1 and type(parts[0]) is Const:
        return Const(str(parts[0].value), parts[0].firm)
    return Text(tuple(parts), site) if parts else Const("")


def formatted(value: Value, spec: str) -> Value:
    """A field with a number's or a date's format cannot hold text."""
    return Unknown(UNNAMED, "a number") if _NUMERIC_FORMAT.search(spec) else value


def fill(template: str, args: list[Value], kwargs: Map, site: Site) -> Value:
    """`str.format`. An argument that the template does not name goes nowhere."""
    parts: list[Value] = []
    automatic = iter(range(len(template)))
    try:
        fields = list(string.Formatter().parse(template))
    except ValueError:
        return Text((Const(template), *args, kwargs), site)
    for literal, name, spec, _ in fields:
        parts.append(Const(literal))
        if name is None:
            continue
        head, *path = re.split(r"[.\[]", name.replace("]", ""))
        if head and not head.isdecimal():
            value = lookup(kwargs, head, site) or Const("")
        else:
            index = int(head[:9]) if head else next(automatic)
            value = args[index] if index < len(args) else join(args)
        for key in path:
            value = member(value, key, site) if isinstance(value, Symbol) else value
        parts.append(formatted(value, spec or ""))
    return concatenate(parts, site)


def method(text: Const | Text, name: str, args: list[Value], kwargs: Names, spread: list[Value], site: Site) -> Value:
    literal = text.value if type(text) is Const and isinstance(text.value, str) else None
    if name in ("format", "format_map") and literal is not None:
        given = args[0] if name == "format_map" and args else named(kwargs, spread=spread)
        return join(
            fill(literal, args, each if type(each) is Map else Map({}, spread=[each]), site) for each in options(given)
        )
    if name == "join" and args:
        return concatenate([piece for item in items(args[0]) for piece in (text, item)][1:], site)
    plain = [each.value for each in args if type(each) is Const]
    known = literal is not None and len(plain) == len(args) and not kwargs
    if known and (result := _compute(str(literal), name, plain)) is not None:
        firm = all(type(each) is Const and each.firm for each in (text, *args))
        return Seq([Const(each) for each in result]) if isinstance(result, list | tuple) else Const(result, firm)
    if name in _QUESTIONS:
        return Operation(UNNAMED, name, (text, *args))
    if name in _SPLITTING:
        return Unknown(UNNAMED, "parts of a string", (text,))
    if name in _RESHAPING:
        return text
    return Text((text, *args[name == "replace" :], *kwargs.values(), *spread), site)


def _compute(text: str, name: str, args: list[object]) -> str | int | list[str] | tuple[str, ...] | None:
    growth = len(str(args[1])) if name == "replace" and len(args) > 1 else 1
    if name not in {*_RESHAPING, *_QUESTIONS, *_SPLITTING, "replace"} - {"encode"} or len(text) * growth > MAX_LENGTH:
        return None
    try:
        result: str | int | list[str] | tuple[str, ...] = getattr(text, name)(*args)
    except (AttributeError, TypeError, ValueError, OverflowError):
        return None
    return result
