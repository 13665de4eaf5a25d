"""A rich console that reads no markup in what it prints."""

from typing import TextIO

from rich.console import Console

_NARROWEST, _SAVED_WIDTH, _WIDEST = 40, 100, 120


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, whatever the scan found.
        raise BrokenPipeError


def console_for(stream: TextIO, *, saved: bool) -> Console:
    console = _Console(file=stream, color_system=None if saved else "auto", markup=False, emoji=False, highlight=False)
    width = _SAVED_WIDTH if saved else min(max(console.width, _NARROWEST), _WIDEST)
    # With a width alone, rich still gives a dumb terminal 80 columns.
    console.size = width, console.height
    return console
