"""The taxonomy, for many threads and a process that never ends."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import TypeVar

from agentic_guard.taxonomy import LibraryRow, Taxonomy, load
from agentic_guard.taxonomy.roles import LONGEST_NAME, Role, joins_request, role, takes_address

T = TypeVar("T")
_MOST_NAMES = 2048
_LONGEST_DESCRIPTION = 1000


class Tools:
    def __init__(self, files: list[Path]) -> None:
        self._taxonomy = load(files)
        self._lock = Lock()
        self._questions = 0
        self._role = lru_cache(_MOST_NAMES)(lambda *tool: self._ask(lambda known: role(known, *tool)))
        self._address = lru_cache(_MOST_NAMES)(lambda key: self._ask(lambda known: takes_address(known, key)))
        self._joins = lru_cache(_MOST_NAMES)(lambda key: self._ask(lambda known: joins_request(known, key)))

    def role(self, name: str, description: str) -> Role:
        return self._role(name[: LONGEST_NAME + 1], description.strip()[:_LONGEST_DESCRIPTION])

    def takes_address(self, parameter: str) -> bool:
        return self._address(parameter[:LONGEST_NAME])

    def joins_request(self, parameter: str) -> bool:
        return self._joins(parameter[:LONGEST_NAME])

    def library(self, dotted: str) -> LibraryRow | None:
        return self._ask(lambda known: known.library(dotted))

    def _ask(self, question: Callable[[Taxonomy], T]) -> T:
        # The taxonomy fills its caches in place, and the model can make up names without end.
        with self._lock:
            self._questions += 1
            if self._questions % _MOST_NAMES == 0:
                self._taxonomy.forget()
            return question(self._taxonomy)


@cache
def built_in() -> Tools:
    return Tools([])
