"""A sign of life during a long scan."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


@contextmanager
def progress_line() -> Iterator[Callable[[int, int], None] | None]:
    """A callback that keeps one line up to date on a terminal's stderr. The line is wiped at the end."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    due = monotonic() + _QUIET_SECONDS
    line = ""

    def show(done: int, total: int) -> None:
        nonlocal due, line
        if (now := monotonic()) >= due:
            due, line = now + _REDRAW_SECONDS, f"Scanning: {done:,} of {total:,} files".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
