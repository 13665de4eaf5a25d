"""Places as a reader sees them, and as a code host addresses them."""

import os
from functools import cache
from pathlib import Path

from agentic_guard.ir import Diagnostic, Location
from agentic_guard.results import Notice


def place_of(diagnostic: Diagnostic | Notice) -> str:
    if diagnostic.line is not None:
        return str(Location(diagnostic.file, diagnostic.line, cell=diagnostic.cell))
    return diagnostic.file if diagnostic.cell is None else f"{diagnostic.file} cell[{diagnostic.cell}]"


def location_of(diagnostic: Diagnostic | Notice) -> Location:
    """The start of its file or cell, where it has no line."""
    return Location(diagnostic.file, diagnostic.line or 1, cell=diagnostic.cell)


class Checkout:
    """Locations in the committed file's own text, from the repository root."""

    def __init__(self, root: Path) -> None:
        from agentic_guard.sources import RawNotebook

        self._root = os.path.realpath(root)
        self._notebook = cache(RawNotebook)
        self._real_path = cache(os.path.realpath)

    def path(self, file: str) -> str:
        # GitHub shows no result that is reported through a link.
        return os.path.relpath(self._real_path(file), self._root).replace(os.sep, "/")

    def span(self, location: Location) -> tuple[int, int, int]:
        """The line, the first column and the one past the last, all counted from 1."""
        line, start = location.line, location.column
        end = location.end_column or len(location.code.rstrip())
        if location.cell is not None:
            raw = self._notebook(Path(location.file)).position(location.cell, line, start, max(start, end))
            line, start, end = raw or (1, 0, 0)
        return line, start + 1, max(end, start + 1) + 1
