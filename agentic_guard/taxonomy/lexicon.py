"""The `words` groups, and where their members occur in a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from agentic_guard.taxonomy.spelling import words

_GROUP = re.compile(r"(\{[^{}]+\})")
_LONGEST_PHRASE = 5


class Span(NamedTuple):
    """The words of a name from `start` up to, and without, `end`."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def is_group(term: str) -> bool:
    return term.startswith("{") and _GROUP.fullmatch(term) is not None


def terms(pattern: str) -> tuple[str, ...]:
    """A pattern's words and `{group}` references, in order."""
    return tuple(term for part in _GROUP.split(pattern) for term in ((part,) if is_group(part) else words(part)))


class Lexicon:
    """Phrases are compared without their word breaks, so `github` is found in `GitHub`."""

    def __init__(self, tables: Iterable[Mapping[str, Sequence[str]]]) -> None:
        # A phrase, or a group that is nested in others -> the groups that list it.
        listed_in: defaultdict[str, set[str]] = defaultdict(set)
        for table in tables:
            for group, members in table.items():
                for member in members:
                    listed_in[member if is_group(member) else "".join(words(member))].add(f"{{{group}}}")
        self._listed_in = dict(listed_in)
        self._closures: dict[str, set[str]] = {}

    def find(self, name: Sequence[str]) -> dict[str, list[Span]]:
        """Every term that occurs among these words, with its places from left to right."""
        found: dict[str, list[Span]] = {}
        for start in range(len(name)):
            for end in range(min(start + _LONGEST_PHRASE, len(name)), start, -1):
                for term in self._terms_for("".join(name[start:end])):
                    found.setdefault(term, []).append(Span(start, end))
        return found

    def has(self, group: str, word: str) -> bool:
        return f"{{{group}}}" in self._terms_for(word)

    def _terms_for(self, phrase: str) -> set[str]:
        if phrase not in self._listed_in or phrase in self._closures:
            return self._closures.get(phrase) or {phrase}
        found = self._closures[phrase] = {phrase}
        pending = [phrase]
        while pending:
            for group in self._listed_in.get(pending.pop(), ()):
                if group not in found:
                    found.add(group)
                    pending.append(group)
        return found
