"""Where statements end, in text that the running interpreter cannot tokenize: magics, or newer syntax."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

_QUOTES = ('"""', "'''", '"', "'")
_CODE = re.compile(r"""#[^\n]*|\\\n|(?P<prefix>\w*)(?P<quote>"{3}|'{3}|["'])|\w+|\n|\S""")
_PLAIN = {quote: re.compile(rf"\\.|\n|{quote}", re.DOTALL) for quote in _QUOTES}
_TEMPLATE = {quote: re.compile(rf"\\[^{{]|\{{\{{?|\n|{quote}") for quote in _QUOTES}
_SPEC = re.compile(r"[{}]")
_TEMPLATE_PREFIXES = frozenset({"f", "fr", "rf", "t", "tr", "rt"})
_INDENT = re.compile(r"[ \t\f]*")


@dataclass(frozen=True, slots=True)
class Statement:
    """A logical line."""

    start: int
    end: int
    """At its closing newline, or the end of the text."""
    is_closed: bool
    """False if a bracket or a string is left open."""
    opens_block: bool
    nesting: int
    """The most brackets and f-strings that are open at once."""
    chain: int
    """The most tokens that one expression strings together: a bound on the depth of its tree."""


@dataclass(slots=True)
class _Frame:
    kind: Literal["code", "field", "spec", "plain", "template"]
    quote: str = ""
    base: int = 0
    """The length of the chain that a comma falls back to."""


def skip_indent(text: str, position: int) -> int:
    indent = _INDENT.match(text, position)
    return indent.end() if indent else position


def comment_starts(text: str) -> list[int]:
    """The position of each `#` that opens a comment."""
    found: list[int] = []
    position = 0
    while position < len(text):
        position = statement_at(text, position, found).end + 1
    return found


def statements(text: str) -> Iterator[Statement]:
    """Every logical line, blank ones too, without its indentation."""
    position = 0
    while position < len(text):
        statement = statement_at(text, skip_indent(text, position))
        yield statement
        position = statement.end + 1


def statement_at(text: str, start: int, comments: list[int] | None = None) -> Statement:
    """The logical line that begins at `start`. What is left open runs to the end of the text."""
    stack = [_Frame("code")]
    position, last = start, ""
    nesting = chain = longest = 0
    while match := _pattern(frame := stack[-1]).search(text, position):
        token, position = match[0], match.end()
        if frame.kind not in ("code", "field"):
            position -= _step_in_string(stack, token, chain)
        elif token == "\n" and len(stack) == 1:
            return Statement(start, match.start(), True, last == ":", nesting, longest)
        elif token[0] == "#" and comments is not None:
            comments.append(match.start())
        elif token[0] not in "#\\\n":
            last = token if len(stack) == 1 else ""
            chain = _step_in_code(stack, match, chain + 1)
            longest = max(longest, chain)
        nesting = max(nesting, len(stack) - 1)
    return Statement(start, len(text), len(stack) == 1, last == ":", nesting, longest)


def _pattern(frame: _Frame) -> re.Pattern[str]:
    if frame.quote:
        return (_PLAIN if frame.kind == "plain" else _TEMPLATE)[frame.quote]
    return _SPEC if frame.kind == "spec" else _CODE


def _step_in_code(stack: list[_Frame], match: re.Match[str], chain: int) -> int:
    """Take one token of code, and give the length of the chain after it."""
    token, frame = match[0], stack[-1]
    if match["quote"]:
        stack.append(_Frame("template" if match["prefix"].lower() in _TEMPLATE_PREFIXES else "plain", match["quote"]))
    elif token in ("(", "[", "{"):
        stack.append(_Frame("code", base=chain))
    elif token in (")", "]", "}") and len(stack) > 1:
        return stack.pop().base
    elif token == ":" and frame.kind == "field":
        frame.kind = "spec"
    elif token == "lambda":
        frame.base = chain  # The commas between its parameters end nothing.
    elif token == ",":
        return frame.base
    return chain


def _step_in_string(stack: list[_Frame], token: str, chain: int) -> int:
    """Take one token of a string, and give the number of characters to read again."""
    frame = stack[-1]
    if token == "{":
        stack.append(_Frame("field", base=chain))
    elif token in (frame.quote, "}"):
        stack.pop()
    elif token == "\n" and len(frame.quote) == 1:
        stack.pop()
        return 1
    return 0
