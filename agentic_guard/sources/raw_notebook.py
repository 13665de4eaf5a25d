"""Where a place in a cell lies in the notebook's JSON text, which is all that SARIF and editors can address."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from agentic_guard.sources.files import MAX_NOTEBOOK, UnreadableError, read_text

_SOURCE_KEYS = ("source", "input", "code")  # In formats 4, 3 and 2, and 1.
_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")
_LINE_END = re.compile(r"\r\n?|\n")
_CHARACTER = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.")


@dataclass(frozen=True, slots=True)
class _Cell:
    text: str
    spans: list[tuple[int, int]]
    """The raw offsets of each character of the text, and of its end."""


class RawNotebook:
    """Reads the file once, on first use. Keep one for as long as places in that file are asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._cells: dict[int, _Cell] = {}

    def position(self, cell: int, line: int, column: int, end_column: int) -> tuple[int, int, int] | None:
        """The raw line, from 1, and its start and end columns, in characters from 0. None if there is no such line."""
        if not 0 <= cell < len(self._sources):
            return None
        if cell not in self._cells:
            self._cells[cell] = self._cell(*self._sources[cell])
        text, spans = self._cells[cell].text, self._cells[cell].spans
        breaks = list(_LINE_END.finditer(text))
        if not spans or not 1 <= line <= len(breaks) + 1:
            return None
        line_start = breaks[line - 2].end() if line > 1 else 0
        line_end = breaks[line - 1].start() if line <= len(breaks) else len(text)
        first, last = min(line_start + column, line_end), min(line_start + end_column, line_end)
        start = spans[first][0]
        row = bisect_right(self._line_starts, start)
        # A line of code may be split over several strings, each on a raw line of its own.
        limit = self._line_starts[row] if row < len(self._line_starts) else len(self._text)
        end = max((stop for _, stop in spans[first:last] if stop < limit), default=start)
        return row, start - self._line_starts[row - 1], end - self._line_starts[row - 1]

    @cached_property
    def _text(self) -> str:
        return read_text(self._path, MAX_NOTEBOOK)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in _LINE_END.finditer(self._text))]

    @cached_property
    def _sources(self) -> list[tuple[str, int | None]]:
        """The key and offset of each code cell's source."""
        try:
            top = self._members(self._skip(0))
            sheets = [top] if "cells" in top else [self._members(each) for each in self._values(top["worksheets"])]
            cells = [self._members(each) for sheet in sheets for each in self._values(sheet["cells"])]
            return [
                next(((key, cell[key]) for key in _SOURCE_KEYS if key in cell), ("", None))
                for cell in cells
                if "cell_type" in cell and self._decode(cell["cell_type"]) == "code"
            ]
        except (UnreadableError, ValueError, LookupError, RecursionError):
            return []

    def _cell(self, key: str, offset: int | None) -> _Cell:
        if offset is None:
            return _Cell("", [])
        starts = list(self._values(offset)) if self._text[offset] == "[" else [offset]
        text = ""
        spans: list[tuple[int, int]] = []
        end = offset
        # Old formats may keep lines without their ends; nbformat tells by the first.
        add_breaks = key != "source" and bool(starts) and not str(self._decode(starts[0])).endswith(("\n", "\r"))
        for start in starts:
            piece, after = _DECODER.raw_decode(self._text, start)
            if not isinstance(piece, str):
                return _Cell("", [])
            if add_breaks and start != starts[0]:
                text += "\n"
                spans.append((end, end))
            end = after - 1
            text += piece
            spans += (match.span() for match in _CHARACTER.finditer(self._text, start + 1, end))
        return _Cell(text, [*spans, (end, end)])

    def _members(self, offset: int) -> dict[str, int]:
        """The offset of each value of the object at `offset`."""
        values = self._values(offset)
        return {str(self._decode(key)): value for key, value in zip(values, values, strict=True)}

    def _values(self, offset: int) -> Iterator[int]:
        """The offset of each item of an array, or of each key and value of an object."""
        if self._text[offset] not in "[{":
            raise ValueError("neither an array nor an object")
        offset = self._skip(offset + 1)
        while self._text[offset] not in "]}":
            yield offset
            offset = self._skip(_DECODER.raw_decode(self._text, offset)[1])

    def _decode(self, offset: int) -> object:
        return _DECODER.raw_decode(self._text, offset)[0]

    def _skip(self, offset: int) -> int:
        between = _BETWEEN.match(self._text, offset)
        return between.end() if between else offset
