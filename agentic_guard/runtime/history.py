"""What has entered a conversation, and from whom."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from threading import Lock
from typing import Literal

from agentic_guard.runtime.addresses import standing_in, stem
from agentic_guard.runtime.values import leaves

USER, MODEL, DECLARED = "user", "model", "untrusted"
# Each search reads the whole history, so their number is bounded. A value that is not looked up is the model's.
_MOST_VALUES = 64
_MOST_OCCURRENCES = 16


@dataclass(eq=False)
class Entry:
    kind: Literal["user", "declared", "result", "model"]
    name: str
    text: str
    shown: str
    """The text as the model saw it."""
    is_open: bool = False
    """An outsider may have written it."""

    @property
    def origin(self) -> str:
        is_ambiguous = self.kind == "result" and self.name in (USER, MODEL, DECLARED)
        return f"tool {self.name}" if is_ambiguous else self.name

    @cached_property
    def folded(self) -> str:
        return self.text.lower()


class History:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._addresses: set[str] = set()
        self._composed: set[str] = set()
        self._indexed = 0
        self._lock = Lock()

    def composed(self, addresses: Iterable[str]) -> bool:
        """Whether one of these stood nowhere before the model wrote it."""
        if not (wanted := set(addresses)):
            return False
        with self._lock:
            for entry in self.entries[self._indexed :]:
                self._indexed += 1
                # A tool that repeats its argument, as in "nothing found for ...", must not vouch for it.
                found = standing_in(entry.text)
                if entry.kind == "model":
                    self._composed.update(map(stem, found - self._addresses))
                elif entry.kind == "user" or not self._composed:
                    self._addresses |= found
                else:
                    self._addresses.update(each for each in found if stem(each) not in self._composed)
            return not wanted <= self._addresses

    def origins(self, arguments: Mapping[str, object]) -> dict[str, str]:
        """For each argument, who supplied its values."""
        # Declared text may be quoted in the user's request, and is still not the user's.
        order = ("declared", "user", "result")
        entries = [entry for kind in order for entry in self.entries if entry.kind == kind]
        found, left = {}, _MOST_VALUES
        for name, value in arguments.items():
            texts = [text.strip().lower() for _, text in islice(leaves(value), left + 1)]
            origins = [next((each.origin for each in entries if _stands(text, each)), MODEL) for text in texts[:left]]
            found[name] = ", ".join(dict.fromkeys(origins + [MODEL] * (len(texts) > left))) or MODEL
            left -= len(origins)
        return found


def _stands(value: str, entry: Entry) -> bool:
    """Whether the value is in the text as a whole: `ana@example.co` is not in `ana@example.com`, nor 5 in 5.99."""
    text, start = entry.folded, -1
    for _ in range(_MOST_OCCURRENCES if value else 0):
        if (start := text.find(value, start + 1)) < 0:
            break
        end = start + len(value)
        before = text[max(start - 2, 0) : start]
        if (before == "\\n" or not _continues(before[::-1])) and not _continues(text[end : end + 2]):
            return True
    return False


def _continues(beyond: str) -> bool:
    return beyond[:1].isalnum() or (beyond[:1] in tuple(".,@_+-/") and beyond[1:].isalnum())
