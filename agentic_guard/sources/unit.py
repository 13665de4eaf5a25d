"""Parsed code, and the way from a syntax node back to its place."""

import ast
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from agentic_guard.ir import Diagnostic, Location

MAX_SHOWN = 400


class Lines:
    """The text as its author wrote it. Most files are never quoted, so it is split on first use."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _lines(self) -> list[str]:
        # Not splitlines(): neither a form feed nor U+2028 ends a line of Python.
        return self._text.split("\n")

    def at(self, number: int) -> str:
        """The line, counted from 1; empty past the end."""
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A `.py` file, or one code cell of a notebook."""

    path: Path
    """Absolute, with links resolved."""
    file: str
    """As in `Location.file`."""
    cell: int | None
    tree: ast.Module
    """Its line numbers are those of the original file or cell."""
    writes: str | None
    """The path, as written, that a `%%writefile` cell saves its code to."""
    lines: Lines
    _places: dict[ast.AST, Location] = field(default_factory=dict)

    def locate(self, node: ast.AST) -> Location:
        """The node's place. A node with no position, such as the module, stands at the start."""
        return self._places.get(node) or self._places.setdefault(node, self._locate(node))

    def _locate(self, node: ast.AST) -> Location:
        number: int = getattr(node, "lineno", 1)
        line = self.lines.at(number)
        column = _characters(line, getattr(node, "col_offset", 0))
        end: int | None = getattr(node, "end_col_offset", None)
        if end is not None and getattr(node, "end_lineno", None) == number:
            end_column = _characters(line, end)
        else:
            end_column = len(line.rstrip())
        # Only the tail is cut, so that columns still index the code.
        code = line if len(line) <= MAX_SHOWN else line[:MAX_SHOWN] + "..."
        return Location(self.file, number, column, self.cell, max(column, end_column), code)


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """What could be read of one file, and what could not."""

    path: Path
    units: tuple[Unit, ...]
    """In order. Cells that are broken or hold no Python are left out."""
    diagnostics: tuple[Diagnostic, ...]


def _characters(line: str, offset: int) -> int:
    """`ast` counts columns in UTF-8 bytes."""
    if line.isascii():
        return min(offset, len(line))
    return len(line.encode(errors="replace")[:offset].decode(errors="ignore"))
