"""Finds the row for a dotted name."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from agentic_guard.taxonomy.schema import ApprovalRow, CallRow, InputRow, LibraryRow, listed

R = TypeVar("R", LibraryRow, CallRow, InputRow, ApprovalRow)


class DottedIndex(Generic[R]):
    """A later file wins; within a file, the pattern with the most literal characters, then the later row."""

    def __init__(self, files: Iterable[Iterable[R]]) -> None:
        # Keyed by a pattern's last segment, or by "*" where that has a wildcard.
        self._buckets: dict[str, list[tuple[tuple[int, int, int], list[str], R]]] = {}
        self._known: dict[str, R | None] = {}
        for layer, rows in enumerate(files):
            for position, row in enumerate(rows):
                for pattern in listed(row.call):
                    last = pattern.rpartition(".")[2]
                    rank = layer, len(pattern) - pattern.count("*"), position
                    self._buckets.setdefault("*" if "*" in last else last, []).append((rank, pattern.split("*"), row))

    def get(self, dotted: str) -> R | None:
        if dotted not in self._known:
            candidates = (*self._buckets.get(dotted.rpartition(".")[2], ()), *self._buckets.get("*", ()))
            fitting = [entry for entry in candidates if dotted.startswith(entry[1][0]) and _fits(entry[1], dotted)]
            self._known[dotted] = max(fitting, key=lambda entry: entry[0])[2] if fitting else None
        return self._known[dotted]


def _fits(pieces: Sequence[str], name: str) -> bool:
    """Whether a name that starts with the first piece is all the pieces, with anything between them."""
    if len(pieces) == 1:
        return name == pieces[0]
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name.endswith(pieces[-1], position)
