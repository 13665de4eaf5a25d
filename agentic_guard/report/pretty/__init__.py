"""The report for people: a panel for each agent and rule, what was not analysed, and a closing line.

Scanned text appears only inside panels. Their border starts every line, however the text wraps,
so a CI runner never reads that text as a `::command`.
"""

from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.panel import Panel

from agentic_guard.ir import Diagnostic, Location
from agentic_guard.report.groups import by_agent_and_rule
from agentic_guard.report.pretty.findings import COLOURS, findings_panel
from agentic_guard.report.pretty.sheet import Sheet
from agentic_guard.report.summary import closing_line
from agentic_guard.results import Notice, ScanResult

_NARROWEST, _SAVED_WIDTH, _WIDEST = 40, 100, 120


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, whatever the scan found.
        raise BrokenPipeError


def write(result: ScanResult, stream: TextIO, *, saved: bool) -> None:
    console = _Console(file=stream, color_system=None if saved else "auto", markup=False, emoji=False, highlight=False)
    width = _SAVED_WIDTH if saved else min(max(console.width, _NARROWEST), _WIDEST)
    # With a width alone, rich still gives a dumb terminal 80 columns.
    console.size = width, console.height
    for group in by_agent_and_rule(result.findings):
        console.print(findings_panel(group, Sheet(console)), "", crop=False)
    if result.diagnostics:
        console.print(_list_panel(result.diagnostics, "Not analysed", "yellow", Sheet(console)), "", crop=False)
    if result.notices:
        console.print(_list_panel(result.notices, "Notices", "blue", Sheet(console)), "", crop=False)
    # A terminal would break the line inside a word. Elsewhere it stays whole, for `tail -1`.
    console.print(closing_line(result), style=f"bold {_closing_colour(result)}", soft_wrap=not stream.isatty())


def _list_panel(items: Iterable[Diagnostic | Notice], title: str, colour: str, sheet: Sheet) -> Panel:
    for item in items:
        sheet.paragraph(_place(item), style="bold")
        sheet.paragraph(item.message, indent=2)
    return sheet.panel(title, colour)


def _place(diagnostic: Diagnostic | Notice) -> str:
    if diagnostic.line is not None:
        return str(Location(diagnostic.file, diagnostic.line, cell=diagnostic.cell))
    return diagnostic.file if diagnostic.cell is None else f"{diagnostic.file} cell[{diagnostic.cell}]"


def _closing_colour(result: ScanResult) -> str:
    if result.findings:
        return COLOURS[result.findings[0].severity]
    return "green" if result.clean else "yellow"
