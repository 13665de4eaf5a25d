"""A notebook's code cells, as text."""

import json
import warnings
from pathlib import Path
from typing import Any

from agentic_guard.sources.files import MAX_CODE, MAX_NOTEBOOK, MEGABYTE, UnreadableError, left_by_git, read_text


def code_cells(path: Path) -> list[str | None]:
    """Each code cell with `\\n` line ends, or None where its source is not text. Other kernels give no cells."""
    document = _document(read_text(path, MAX_NOTEBOOK))
    if not _is_python(document.get("metadata")):
        return []
    cells = document.get("cells")
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise UnreadableError("not a notebook: it has no list of cells")
    texts = [_text(cell.get("source", "")) for cell in cells if cell.get("cell_type") == "code"]
    if sum(len(text.encode(errors="replace")) for text in texts if text) > MAX_CODE:
        raise UnreadableError(f"its code is larger than the limit of {MAX_CODE // MEGABYTE} MB")
    return texts


def _document(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except RecursionError as error:
        raise UnreadableError("not a notebook: its JSON is nested too deeply") from error
    except ValueError as error:
        cause = f"invalid JSON ({error})" if text.strip() else "the file is empty"
        # A line of the raw file would be taken for a line of a cell.
        raise UnreadableError(str(left_by_git(text) or f"not a notebook: {cause}")) from error
    if not isinstance(document, dict):
        raise UnreadableError("not a notebook: its JSON is not an object")
    return _upgraded(text) if document.get("nbformat") in (1, 2, 3) else document


def _upgraded(text: str) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):
        import nbformat.reader  # Slow to import, and old notebooks are rare.

        try:
            return dict(nbformat.convert(nbformat.reader.reads(text), 4))  # type: ignore[no-untyped-call]
        except Exception as error:  # Its converters assume a valid notebook, and fail in any way on another.
            reason = str(error).partition("\n")[0][:200]
            raise UnreadableError(f"an old notebook format that cannot be upgraded: {reason}") from error


def _is_python(metadata: object) -> bool:
    """A notebook that names no language counts as Python."""
    match metadata:
        case {"kernelspec": {"language": str(name)}} if name:
            return "python" in name.lower()
        case {"language_info": {"name": str(name)}} if name:
            return "python" in name.lower()
    return True


def _text(source: object) -> str | None:
    if isinstance(source, list) and all(isinstance(line, str) for line in source):
        source = "".join(source)
    return source.replace("\r\n", "\n").replace("\r", "\n") if isinstance(source, str) else None
