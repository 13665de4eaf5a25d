"""A memory that forgets."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")
_IDLE_SECONDS = 24 * 60 * 60


class Recent(Generic[T]):
    """Keeps the `size` values that were used last, each until it has been idle for a day."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._held: OrderedDict[Hashable, tuple[float, T]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            self._sweep()
            return self._held[key][1] if key in self._held else None

    def update(self, key: Hashable, choose: Callable[[T | None], T]) -> T:
        """Replace a key's value in one step, so that parallel callers agree on it."""
        with self._lock:
            self._sweep()
            value = choose(self._held[key][1] if key in self._held else None)
            self._held[key] = monotonic(), value
            self._held.move_to_end(key)
            self._sweep()
            return value

    def _sweep(self) -> None:
        oldest = monotonic() - _IDLE_SECONDS
        while self._held and (len(self._held) > self._size or next(iter(self._held.values()))[0] < oldest):
            self._held.popitem(last=False)
