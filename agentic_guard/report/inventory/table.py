"""The inventory for a terminal: a table for each agent. Its border keeps scanned text from starting a line."""

from collections.abc import Iterator
from typing import TextIO

from rich.panel import Panel

from agentic_guard.ir import Agent, Tool
from agentic_guard.report import traits
from agentic_guard.report.console import console_for
from agentic_guard.report.places import place_of
from agentic_guard.report.pretty.sheet import Sheet
from agentic_guard.report.summary import counted
from agentic_guard.results import ScanResult

_LABELS = len("Unclassified  ")
# A tool with several roles is in several rows.
_ROWS = {
    "source": "Sources",
    "private": "Private data",
    "sink": "Sinks",
    "outlet": "Ways out",
    "harmless": "Harmless",
    "unclassified": "Unclassified",
}


def write(result: ScanResult, stream: TextIO, *, saved: bool) -> None:
    console = console_for(stream, saved=saved)
    for agent in (*result.agents, *result.servers):
        console.print(_table(agent, Sheet(console)), "", crop=False)
    if result.diagnostics:
        sheet = Sheet(console)
        for diagnostic in result.diagnostics:
            sheet.paragraph(diagnostic.message)
            sheet.margin_note(place_of(diagnostic))
        console.print(sheet.panel("Not analysed", "yellow"), "", crop=False)
    console.print(_totals(result), style="bold", soft_wrap=not stream.isatty())


def _table(agent: Agent, sheet: Sheet) -> Panel:
    for label, lines in _rows(agent):
        for index, line in enumerate(lines):
            sheet.paragraph(line, indent=_LABELS, label="" if index else label)
    return sheet.panel(f"{'MCP server' if agent.is_server else 'Agent'} {agent.name}", "dim")


def _rows(agent: Agent) -> Iterator[tuple[str, list[str]]]:
    yield "Built at", [f"{agent.location} ({agent.framework})"]
    if not agent.is_server:
        yield "Prompt", traits.prompt_texts(agent)
    yield "Text from", [f"`{link.agent}` ({link.kind})" for link in agent.links]
    tools = traits.worst_sinks_first(agent.tools)
    for role, label in _ROWS.items():
        entries = [_entry(tool, role) for tool in tools if role in traits.roles(tool)]
        yield label, entries if role == "sink" or not entries else [", ".join(entries)]
    yield "Unresolved", [f"{step.message} ({step.location})" for step in agent.unresolved]
    if not (agent.tools or agent.unresolved):
        yield "Tools", ["none"]
    defences = traits.defences(agent)
    yield "Defences", [f"{kind}: {', '.join(names)}" for kind, names in defences.items() if names]
    yield "Has no", [", ".join(absent)] if (absent := [kind for kind, names in defences.items() if not names]) else []


def _entry(tool: Tool, role: str) -> str:
    name = f"`{tool.name}` in `{tool.member}`" if tool.member else f"`{tool.name}`"
    gate = f"{tool.gate.kind}: {tool.gate.description}" if tool.gate else "no gate"
    if role == "sink" and tool.sink:
        return f"{name} ({tool.sink.level}), {gate}"
    return f"{name} ({gate})" if tool.gate and not tool.sink else name


def _totals(result: ScanResult) -> str:
    counts = (
        counted(result.files_scanned, "file"),
        counted(result.agents_seen, "agent"),
        counted(len(result.servers), "MCP server"),
        counted(result.tools_seen, "tool"),
        f"{len(result.diagnostics):,} not analysed",
    )
    return f"{', '.join(counts)}."
