"""The report for people: a panel for each agent and rule, what was not analysed, and a closing line.

Scanned text appears only inside panels. Their border starts every line, however the text wraps,
so a CI runner never reads that text as a `::command`.
"""

from collections.abc import Iterable
from typing import TextIO

from rich.panel import Panel

from agentic_guard.ir import Diagnostic
from agentic_guard.report.console import console_for
from agentic_guard.report.groups import by_agent_and_rule
from agentic_guard.report.places import place_of
from agentic_guard.report.pretty.findings import COLOURS, findings_panel
from agentic_guard.report.pretty.sheet import Sheet
from agentic_guard.report.summary import closing_line
from agentic_guard.results import Notice, ScanResult


def write(result: ScanResult, stream: TextIO, *, saved: bool) -> None:
    console = console_for(stream, saved=saved)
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
        sheet.paragraph(place_of(item), style="bold")
        sheet.paragraph(item.message, indent=2)
    return sheet.panel(title, colour)


def _closing_colour(result: ScanResult) -> str:
    if result.findings:
        return COLOURS[result.findings[0].severity]
    return "green" if result.clean else "yellow"
