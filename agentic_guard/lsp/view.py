"""The code that one scan reads, and the way from its places back to the editor's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from agentic_guard.ir import Diagnostic, Location
from agentic_guard.lsp.buffers import Buffer, Buffers, as_saved
from agentic_guard.lsp.text import lines_of, moved
from agentic_guard.sources import RawNotebook
from agentic_guard.sources.files import (
    MAX_NOTEBOOK,
    UnreadableError,
    is_notebook,
    is_within,
    read_text,
    reading,
    real_path,
)
from agentic_guard.sources.loading import load, script_text


class View:
    """A buffer that does not parse is read as it last did, so that half a line costs no file its findings."""

    def __init__(
        self, buffers: Buffers, last_good: dict[str, str], folders: Mapping[Path, Path], codec: PositionCodec
    ) -> None:
        """Updates `last_good`, a text for each URI. `folders` maps real paths to the editor's spelling."""
        self.buffers = buffers
        self.codec = codec
        self.half_typed: list[Diagnostic] = []
        self._folders = folders
        self._read: dict[str, str] = {}
        self._notebook = cache(RawNotebook)
        self._on_disk = cache(_lines_on_disk)
        self.contents = {path: as_saved(path, list(self._texts(path, last_good))) for path in buffers}
        for uri in last_good.keys() - self._read.keys():
            del last_good[uri]

    def buffer_at(self, place: Location) -> Buffer | None:
        cells, index = self.buffers.get(real_path(place.file), ()), place.cell or 0
        return cells[index] if index < len(cells) else None

    def is_current(self, buffer: Buffer) -> bool:
        return self._read[buffer.uri] == buffer.text

    def uri(self, path: Path) -> str:
        """Of a file that is not open. An editor that reached the folder by a link knows the file by that way."""
        for real, spelled in self._folders.items():
            if is_within(path, real):
                return (spelled / path.relative_to(real)).as_uri()
        return path.as_uri()

    def locate(self, place: Location, *, as_typed: bool = False) -> types.Location:
        """`as_typed` is for a place in the buffer itself, and not in the text that was read for it."""
        path, line, start, end = real_path(place.file), place.line - 1, place.column, place.end_column
        if buffer := self.buffer_at(place):
            uri, lines = buffer.uri, lines_of(buffer.text)
            if not (as_typed or self.is_current(buffer)):
                line = moved(line, lines_of(self._read[uri]), lines)
        else:
            uri, lines = self.uri(path), self._on_disk(path)
            if place.cell is not None:
                number, start, end = self._notebook(path).position(place.cell, place.line, start, end) or (1, 0, 0)
                line = number - 1
        line = max(0, min(line, len(lines) - 1))
        text = lines[line].rstrip() if lines else ""
        if end <= start:
            start, end = start or len(text) - len(text.lstrip()), len(text)
        first, last = (types.Position(line, self.codec.client_num_units(text[:each])) for each in (start, end))
        return types.Location(uri, types.Range(first, last))

    def _texts(self, path: Path, last_good: dict[str, str]) -> Iterator[str]:
        cells = self.buffers[path]
        faults = {} if all(last_good.get(each.uri) == each.text for each in cells) else _faults(path, cells)
        for index, buffer in enumerate(cells):
            if index not in faults:
                last_good[buffer.uri] = buffer.text
            elif buffer.uri not in last_good and not is_notebook(path) and not load(path, "").diagnostics:
                last_good[buffer.uri] = script_text(path)
            self._read[buffer.uri] = last_good.get(buffer.uri, buffer.text)
            if not self.is_current(buffer):
                message = f"{faults[index].message}; findings are those of the last version that could be read"
                self.half_typed.append(replace(faults[index], message=message))
            yield self._read[buffer.uri]


def _faults(path: Path, cells: Sequence[Buffer]) -> dict[int, Diagnostic]:
    with reading({path: as_saved(path, [each.text for each in cells])}):
        return {each.cell or 0: each for each in load(path, str(path)).diagnostics}


def _lines_on_disk(path: Path) -> list[str]:
    with suppress(UnreadableError):
        return lines_of(read_text(path, MAX_NOTEBOOK) if is_notebook(path) else script_text(path))
    return []
