"""What the editor has open, frozen for the thread that scans."""

import io
import json
import tokenize
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument, Workspace

from agentic_guard.lsp.text import lines_of
from agentic_guard.sources.files import is_notebook, real_path


@dataclass(frozen=True, slots=True)
class Buffer:
    """A `.py` file, or one code cell of a notebook."""

    uri: str
    version: int | None
    text: str


Buffers = Mapping[Path, Sequence[Buffer]]
"""By real path: a script's one buffer, or a notebook's code cells in order."""


class _Document(TextDocument):
    """pygls breaks lines at form feeds too, and would apply every edit below one to the wrong line."""

    @property
    def lines(self) -> Sequence[str]:
        return lines_of(self.source)


def adopt(workspace: Workspace) -> None:
    """Call it after a document opens."""
    for key, each in workspace.text_documents.items():
        if not isinstance(each, _Document):
            workspace.text_documents[key] = _Document(
                each.uri, each.source, each.version, each.language_id, position_codec=each.position_codec
            )


def path_of(uri: str) -> Path | None:
    name = to_fs_path(uri)
    return real_path(name) if name and "\0" not in name else None


def open_in(workspace: Workspace) -> Buffers:
    documents = {
        each.uri: Buffer(each.uri, each.version, each.source.removeprefix("\ufeff"))
        for each in workspace.text_documents.values()
    }
    found: dict[Path, Sequence[Buffer]] = {}
    for uri, buffer in documents.items():
        if (path := path_of(uri)) and path.suffix == ".py":
            found[path] = [buffer]
    for notebook in workspace.notebook_documents.values():
        if (path := path_of(notebook.uri)) and is_notebook(path):
            code = [each.document for each in notebook.cells if each.kind == types.NotebookCellKind.Code]
            found[path] = [documents[uri] for uri in code if uri in documents]
    return found


def as_saved(path: Path, texts: Sequence[str]) -> bytes:
    """The bytes of a file with these contents."""
    if is_notebook(path):
        cells: list[dict[str, object]] = [
            {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": lines_of(text)}
            for text in texts
        ]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1).encode()
    data = texts[0].encode(errors="replace")
    # The scanner reports a coding line that names no encoding.
    with suppress(SyntaxError, LookupError):
        return texts[0].encode(tokenize.detect_encoding(io.BytesIO(data).readline)[0], "replace")
    return data
