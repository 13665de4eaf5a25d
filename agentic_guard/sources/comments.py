"""The comments that address this scanner, and the lines that each is about."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agentic_guard.ir import Location
from agentic_guard.sources.files import MAX_CODE, MAX_NOTEBOOK, UnreadableError, is_notebook, read_bytes
from agentic_guard.sources.lexing import comment_starts
from agentic_guard.sources.loading import script_text
from agentic_guard.sources.magics import cell_code
from agentic_guard.sources.notebooks import code_cells
from agentic_guard.sources.parsing import parse

_NAME = r"[Aa]gentic[-_][Gg]uard"
_MENTION = re.compile(rf"{_NAME}\s*:".encode())
_MARKER = re.compile(rf"#+\s*{_NAME}\s*:")


@dataclass(frozen=True, slots=True)
class Comment:
    location: Location
    text: str
    """What follows `agentic-guard:`."""
    lines: range | None
    """The lines that it is about. None where the file or cell does not parse."""
    is_at_top: bool
    """No code stands before it in its file or cell."""


def marked_comments(path: Path, file: str) -> list[Comment]:
    """A file that cannot be read has none. That file is a diagnostic already."""
    try:
        data = read_bytes(path, MAX_NOTEBOOK if is_notebook(path) else MAX_CODE)
        # Nearly every file stops here, and a search for plain bytes is the fastest.
        if b"gentic" not in data or not _MENTION.search(data):
            return []
        if not is_notebook(path):
            return list(_comments(script_text(path), file, None))
        cells = [cell_code(text) if text and _MARKER.search(text) else None for text in code_cells(path)]
        return [each for cell, code in enumerate(cells) if code for each in _comments(code.text, file, cell)]
    except UnreadableError:
        return []


def _comments(text: str, file: str, cell: int | None) -> Iterator[Comment]:
    lines = text.split("\n")
    spans = None
    with suppress(UnreadableError):
        spans = _Spans(parse(text, is_cell=cell is not None), lines)
    first_code = next((index for index, line in enumerate(lines, 1) if _is_code(line)), len(lines) + 1)
    number, counted = 1, 0
    for start in comment_starts(text):
        number, counted = number + text.count("\n", counted, start), start
        line, column = lines[number - 1], start - text.rfind("\n", 0, start) - 1
        is_alone = not line[:column].strip()
        # Another tool's comment may come first after code. On a line of its own, that is code commented out.
        if marker := (_MARKER.match if is_alone else _MARKER.search)(line, column):
            location = Location(file, number, marker.start(), cell, len(line.rstrip()), line)
            yield Comment(
                location, line[marker.end() :].strip(), spans.at(number) if spans else None, number < first_code
            )


class _Spans:
    """For each line, the first and last lines of all that begins or ends on it."""

    def __init__(self, tree: ast.Module, lines: list[str]) -> None:
        self._lines = lines
        self._spans: dict[int, tuple[int, int]] = {}
        for node in ast.walk(tree):
            if not isinstance(node, ast.stmt | ast.expr):
                continue
            first, last = node.lineno, node.end_lineno or node.lineno
            if isinstance(node, ast.stmt):
                self._statement(node, first, last)
            elif isinstance(node, ast.Call | ast.Constant | ast.JoinedStr):
                self._add(first, last, {first, last})
            elif isinstance(node, ast.List | ast.Tuple):
                # Beside an entry, a comment is about that entry.
                entries = {line for each in node.elts for line in (each.lineno, each.end_lineno)}
                self._add(first, last, {first, last} - entries)

    def at(self, number: int) -> range:
        """A comment on a line of its own is about the next line of code."""
        number = next((each for each in range(number, len(self._lines) + 1) if self._is_code(each)), number)
        first, last = self._spans.get(number, (number, number))
        return range(first, last + 1)

    def _statement(self, node: ast.stmt, first: int, last: int) -> None:
        """Of a block, the header alone counts: one comment must not silence all that is ever added to a function."""
        if isinstance(node, ast.Match):
            last = node.subject.end_lineno or first
        elif body := getattr(node, "body", None):
            last = next((each for each in range(_start(body[0]) - 1, first, -1) if self._is_code(each)), first)
        self._add(_start(node), last, {*range(_start(node), first + 1), last})

    def _add(self, first: int, last: int, lines: set[int]) -> None:
        for line in lines:
            low, high = self._spans.get(line, (line, line))
            self._spans[line] = min(low, first), max(high, last)

    def _is_code(self, number: int) -> bool:
        return _is_code(self._lines[number - 1])


def _is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _start(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
