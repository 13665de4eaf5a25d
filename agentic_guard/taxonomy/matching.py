"""`taxonomy match`: what a name is classed as, and by which rows."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agentic_guard.errors import UsageError
from agentic_guard.resources import shipped
from agentic_guard.taxonomy.entries import Entry, Layer, Stack
from agentic_guard.taxonomy.schema import ApprovalRow, CallRow, InputRow, Row, ToolsRow
from agentic_guard.taxonomy.spelling import words
from agentic_guard.taxonomy.validation import InvalidTaxonomy

_SUBJECTS = {
    "calls": "a call",
    "inputs": "an input",
    "approvals": "an approval",
    "library_tools": "a library's tool or toolkit",
    "mcp_servers": "an MCP server",
}


class Answer(NamedTuple):
    subject: str
    """What the name was taken for."""
    classed: str
    details: list[tuple[str, str]]
    """Labelled lines that say why."""


def answers(name: str, files: Sequence[Path]) -> list[Answer]:
    """Every reading of the name: a dotted name or a server if a row knows it as one, else a tool's name."""
    stack, bare = _stack(files), name.split("://", 1)[-1]
    whole = [
        Answer(subject, _classed(entry.row), _details(entry, bare))
        for section, subject in _SUBJECTS.items()
        for entry in stack.deciding(section, bare)
    ]
    unknown = [Answer("a dotted name or an MCP server", "unclassified", [])] if set(name) & set("./@") else []
    return whole or [*unknown, _by_words(name, stack), *_by_lists(name, stack)]


def _stack(files: Sequence[Path]) -> Stack:
    layers: list[Layer] = []
    for path in (shipped("taxonomy.yaml"), *files):
        try:
            layers.append(Layer(path, layers))
        except InvalidTaxonomy as error:
            raise UsageError(f"{path}: {error}") from error
    return Stack(layers)


def _by_words(name: str, stack: Stack) -> Answer:
    details = [("words", " ".join(words(name)) or "none")]
    verdict = stack.taxonomy.classify(name)
    if verdict is None:
        details.append(("why", "no row matches; a scan goes by the tool's body and description"))
        return Answer("a tool's name", "unclassified", details)
    fixed = ", or low if the code fixes the recipient" if verdict.addressed else ""
    roles = {
        "source": verdict.source,
        "private": verdict.private,
        f"sink ({verdict.sink}{fixed})": verdict.sink is not None,
        "harmless": verdict.harmless,
    }
    details.append(("why", verdict.reason))
    details += (("row", entry.cite()) for entry in stack.deciding("sinks", name))
    return Answer("a tool's name", _joined(roles), details)


def _by_lists(name: str, stack: Stack) -> Iterator[Answer]:
    """A tool that comes from a known library or server is classed by that row, unless a project's pattern matches."""
    if (verdict := stack.taxonomy.classify(name)) and verdict.project:
        return
    for layer in reversed(stack.layers):
        for entry in layer.entries:
            if isinstance(entry.row, ToolsRow) and (roles := _roles(entry.row, name)):
                deciding = (each for each in entry.patterns if entry in stack.deciding(entry.section, each))
                if holder := next(deciding, None):
                    yield Answer(f"a tool of `{holder}`", f"{roles} ({entry.place})", [])


def _classed(row: Row) -> str:
    if isinstance(row, InputRow):
        return f"text from a {row.user} user" + (", given to a handler" if row.via == "handler" else "")
    if isinstance(row, ApprovalRow):
        return f"waits for a person (answer: {row.answer})"
    if isinstance(row, CallRow):
        return _joined({row.kind + (f" ({row.level})" if row.level else ""): True, "private": row.private})
    return "known"


def _details(entry: Entry, name: str) -> list[tuple[str, str]]:
    row = entry.row
    details = []
    if isinstance(row, CallRow):
        details += [("argument", ", ".join(map(str, row.argument))), ("protects", ", ".join(row.protects))]
    if isinstance(row, ToolsRow):
        tools = dict.fromkeys([*row.sources, *row.private, *row.sinks, *row.outlets, *row.harmless])
        details += (("tool", f"{tool}: {_roles(row, tool)}") for tool in tools)
    details += ("why", row.rationale.strip()), ("row", entry.cite(name))
    return [(label, text) for label, text in details if text]


def _roles(row: ToolsRow, tool: str) -> str:
    return _joined(
        {
            "source": tool in row.sources,
            "private": tool in row.private,
            f"sink ({row.sinks.get(tool)})": tool in row.sinks,
            "outlet": tool in row.outlets,
            "harmless": tool in row.harmless,
        }
    )


def _joined(roles: dict[str, bool]) -> str:
    return ", ".join(role for role, held in roles.items() if held)
