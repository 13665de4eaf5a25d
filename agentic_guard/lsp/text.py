"""Text as the protocol counts it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from lsprotocol import types
from pygls.workspace import PositionCodec

from agentic_guard.report.escape import visible

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def lines_of(text: str) -> list[str]:
    """With their ends. Not `splitlines`: neither a form feed nor U+2028 ends a line, in Python or in an editor."""
    return _LINE.findall(text)


def line_end(lines: Sequence[str]) -> str:
    first = "".join(lines[:1])
    return first.removeprefix(first.rstrip("\r\n")) or "\n"


def moved(line: int, before: Sequence[str], after: Sequence[str]) -> int:
    """Where a line, counted from 0, stands after an edit."""
    for _, start, stop, new_start, new_stop in SequenceMatcher(None, before, after).get_opcodes():
        if start <= line < stop:
            return max(0, min(new_start + line - start, new_stop - 1))
    return line


def edits_between(before: str, after: str, codec: PositionCodec) -> list[types.TextEdit]:
    """Only the lines that differ, so that the cursor, marks and folds stay. New lines end as the old ones do."""
    old = lines_of(before)
    end = line_end(old)
    new = lines_of(re.sub(r"\r\n?|\n", end, after))

    def start_of(line: int) -> types.Position:
        if old and line == len(old) and not old[-1].endswith(("\r", "\n")):
            return types.Position(line - 1, codec.client_num_units(old[-1]))
        return types.Position(line, 0)

    same_ends = lines_of(re.sub(r"\r\n?|\n", end, before))
    return [
        types.TextEdit(types.Range(start_of(start), start_of(stop)), "".join(new[new_start:new_stop]))
        for kind, start, stop, new_start, new_stop in SequenceMatcher(None, same_ends, new).get_opcodes()
        if kind != "equal"
    ]


def inert(text: str) -> str:
    """One line to show. VS Code would make a link of `[text](address)` in a message, and a link can run a command."""
    return visible(text).replace("](", "] (")
