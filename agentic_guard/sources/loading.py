"""One file to its units and diagnostics."""

import warnings
from importlib.util import decode_source
from pathlib import Path
from symtable import symtable

from agentic_guard.ir import Diagnostic
from agentic_guard.sources.files import UnreadableError, is_notebook, read_bytes
from agentic_guard.sources.magics import cell_code
from agentic_guard.sources.notebooks import code_cells
from agentic_guard.sources.parsing import parse
from agentic_guard.sources.unit import Lines, Source, Unit


def load(path: Path, file: str) -> Source:
    try:
        return _notebook(path, file) if is_notebook(path) else _script(path, file)
    except UnreadableError as error:
        return Source(path, (), (Diagnostic(file, str(error), "file", error.line),))


def is_plain_script(path: Path) -> bool:
    """Whether `load` would have nothing to say. A symbol table is made in half the time of a tree."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return not is_notebook(path) and bool(symtable(script_text(path), "", "exec"))
    except (UnreadableError, SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def script_text(path: Path) -> str:
    try:
        return decode_source(read_bytes(path))
    except (SyntaxError, ValueError, LookupError) as error:
        raise UnreadableError(f"cannot be decoded: {error}") from error


def _script(path: Path, file: str) -> Source:
    text = script_text(path)
    return Source(path, (Unit(path, file, None, parse(text), None, Lines(text)),), ())


def _notebook(path: Path, file: str) -> Source:
    units: list[Unit] = []
    diagnostics: list[Diagnostic] = []
    for cell, text in enumerate(code_cells(path)):
        if text is None:
            diagnostics.append(Diagnostic(file, "the cell's source is not text", "cell", None, cell))
        elif code := cell_code(text):
            try:
                units.append(Unit(path, file, cell, parse(code.text, is_cell=True), code.writes, Lines(text)))
            except UnreadableError as error:
                diagnostics.append(Diagnostic(file, str(error), "cell", error.line, cell))
    return Source(path, tuple(units), tuple(diagnostics))
