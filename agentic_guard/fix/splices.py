"""Small changes to a text, each given against the original, so that any set of them can be applied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

ITEMS = "\0"
"""Stands in a splice's text for its items."""
_LONG_ITEMS = 70


class UnfixableError(Exception):
    """No edit is safe. The message says why."""


@dataclass(frozen=True, slots=True)
class Splice:
    file: str
    cell: int | None
    start: int
    end: int
    text: str
    item: str = ""
    """Splices that differ only in this become one, which lists the items."""
    appends: bool = False
    """The span is a call, a list or a dict, and the text is its new last element."""
    rank: str = ""
    """Orders insertions at one place, which otherwise keep the order in which they came."""


def resolved(source: str, splices: Iterable[Splice]) -> list[tuple[int, int, str]]:
    """The replacements that the splices of one text come to, in order."""
    items: dict[Splice, dict[str, None]] = defaultdict(dict)
    for splice in splices:
        items[replace(splice, item="")][splice.item] = None
    found: list[tuple[int, int, str]] = []
    additions: dict[tuple[int, int], list[str]] = defaultdict(list)
    for splice, listed in sorted(items.items(), key=lambda each: each[0].rank):
        text = _filled(source, splice, sorted(listed))
        if splice.appends:
            additions[splice.start, splice.end].append(text)
        else:
            found.append((splice.start, splice.end, text))
    found += _appended(source, additions)
    found.sort(key=lambda each: each[:2])
    if any(one[1] > other[0] for one, other in pairwise(found)):
        raise UnfixableError("its edit overlaps another")
    return found


def _filled(source: str, splice: Splice, items: list[str]) -> str:
    """A long new dict gets a line for each entry."""
    joined = ", ".join(items)
    if len(items) > 1 and len(joined) > _LONG_ITEMS and f"{{{ITEMS}}}" in splice.text:
        line = source[: splice.end - splice.appends].rstrip().rpartition("\n")[2]
        indent = line.removesuffix(line.lstrip())
        step = "\t" if "\t" in indent else "    "
        joined = "".join(f"\n{indent}{step}{each}," for each in items) + f"\n{indent}"
    return splice.text.replace(ITEMS, joined)


def _appended(source: str, additions: dict[tuple[int, int], list[str]]) -> Iterator[tuple[int, int, str]]:
    from agentic_guard.fix.layout import extended  # Importing libcst takes longer than a small scan.

    for (start, end), elements in additions.items():
        keywords = [
            name for name, sign, _ in (each.partition("=") for each in elements) if sign and name.isidentifier()
        ]
        if len(set(keywords)) < len(keywords):
            raise UnfixableError("its edit overlaps another")
        old = source[start:end]
        new = extended(old, elements)
        # Only the tail differs, which leaves the other elements free for splices of their own.
        same = next((at for at, char in enumerate(old[:-1]) if char != new[at]), len(old) - 1)
        yield start + same, end - 1, new[same:-1]
