"""Rows with the places where they are written. A scan has no use for these, and does not import this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from agentic_guard.taxonomy.catalog import Taxonomy, server_key
from agentic_guard.taxonomy.loading import parse
from agentic_guard.taxonomy.schema import Document, NameRow, Row, ServerRow, listed
from agentic_guard.taxonomy.validation import validate

# The sections that are looked up by a whole name, each with the question that the analyzer asks of it.
LOOKUPS = {
    "library_tools": Taxonomy.library,
    "toolkits": Taxonomy.library,
    "mcp_servers": Taxonomy.server,
    "calls": Taxonomy.call,
    "inputs": Taxonomy.input,
    "approvals": Taxonomy.approval,
}


@dataclass(frozen=True, slots=True)
class Place:
    path: Path
    line: int | None = None

    def __str__(self) -> str:
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        return f"{path}:{self.line}" if self.line else str(path)


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    section: str
    row: Row
    place: Place

    @property
    def patterns(self) -> list[str]:
        if isinstance(self.row, NameRow):
            return [self.row.pattern]
        return listed(self.row.server if isinstance(self.row, ServerRow) else self.row.call)  # type: ignore[attr-defined]

    def cite(self, name: str = "") -> str:
        """The entry in a message, by the pattern that fits this name best."""
        if isinstance(self.row, ServerRow):
            fitting = [each for each in self.patterns if server_key(name).startswith(server_key(each))]
        else:
            fitting = [each for each in self.patterns if fnmatchcase(name, each)]
        return f"`{max(fitting, key=len, default=self.patterns[0])}` in `{self.section}` ({self.place})"


class Layer:
    """One file, on top of those before it."""

    def __init__(self, path: Path, below: Sequence["Layer"]) -> None:
        self.built_in = not below
        self.known_groups = {group for layer in below for group in layer.document.words}
        self.document: Document = validate(parse(path), self.known_groups)
        self.places = places(path)
        self.path = path
        self.entries = [
            Entry(section, row, self.place(section, index))
            for section, rows in self.document.sections()
            for index, row in enumerate(rows)
        ]

    def place(self, section: str, key: int | str) -> Place:
        return self.places.get((section, key), Place(self.path))


class Stack:
    """A taxonomy that can say which entries decide a name."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = layers
        self.taxonomy = Taxonomy(layers[0].document, [layer.document for layer in layers[1:]])
        self._entries = {id(entry.row): entry for layer in layers for entry in layer.entries}

    def deciding(self, section: str, name: str) -> list[Entry]:
        """The entries that stand for a name of the kind that this section describes."""
        if section in LOOKUPS:
            row = LOOKUPS[section](self.taxonomy, name)
            return [self._entries[id(row)]] if row else []
        verdict = self.taxonomy.classify(name)
        return list(dict.fromkeys(self._entries[id(row)] for row in verdict.rows)) if verdict else []


def places(path: Path) -> dict[tuple[str, int | str], Place]:
    """Where each entry starts, by section and index, and each word group, by `words` and its name."""
    return {
        (section, key): Place(path, line)
        for section, _, node in _children(parse(path, yaml.compose))
        for key, line, _ in _children(node)
        if isinstance(section, str)
    }


def _children(node: object) -> Iterator[tuple[int | str, int, yaml.Node]]:
    if isinstance(node, yaml.MappingNode):
        yield from ((str(key.value), key.start_mark.line + 1, value) for key, value in node.value)
    elif isinstance(node, yaml.SequenceNode):
        yield from ((index, item.start_mark.line + 1, item) for index, item in enumerate(node.value))
