"""A scan's findings, gaps and notices as an editor's diagnostics."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from agentic_guard.ignores import GAP
from agentic_guard.ir import Diagnostic, Location, Severity, Step
from agentic_guard.lsp.buffers import Buffer
from agentic_guard.lsp.ignoring import Ignore
from agentic_guard.lsp.text import inert
from agentic_guard.lsp.view import View
from agentic_guard.report.places import location_of
from agentic_guard.results import Finding, Notice, ScanResult, owner
from agentic_guard.sources.files import real_path

SOURCE = "agentic-guard"

_LEVELS = {
    Severity.CRITICAL: types.DiagnosticSeverity.Error,
    Severity.HIGH: types.DiagnosticSeverity.Error,
    Severity.MEDIUM: types.DiagnosticSeverity.Warning,
    Severity.LOW: types.DiagnosticSeverity.Information,
    Severity.INFO: types.DiagnosticSeverity.Information,
}


@dataclass(frozen=True, slots=True)
class Mark:
    uri: str
    diagnostic: types.Diagnostic
    holder: Path
    """The file whose scan reports it: that of the agent, for a finding."""
    touches: frozenset[Path]
    """Every file that it points into."""
    ignores: tuple[Ignore, ...] = ()
    finding: Finding | None = None


def marks(result: ScanResult, view: View) -> Iterator[Mark]:
    entries = {
        (agent.location, tool.name): tool.listed_at
        for agent in (*result.agents, *result.servers)
        for tool in agent.tools
    }
    for finding in result.findings:
        yield _finding(finding, entries.get((finding.agent_location, finding.subject)), view)
    for gap in result.diagnostics:
        # A comment for a whole file would accept all that later goes wrong in it. That is no quick fix.
        at_statement = gap.kind in ("tools", "budget") and gap.line is not None
        ignores = _ignore("Accept this gap with a comment", GAP, location_of(gap), view) if at_statement else ()
        yield _remark(gap, view, ignores=ignores)
    yield from (_remark(notice, view) for notice in result.notices)


def half_typed(view: View) -> Iterator[Mark]:
    return (_remark(each, view, as_typed=True) for each in view.half_typed)


def unscanned(path: Path, buffer: Buffer, cause: str) -> Mark:
    """For an open file that no scan could judge, which would otherwise look clean."""
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    return Mark(buffer.uri, _hint(top, GAP, f"Not analysed: {cause}"), path, frozenset({path}))


def _finding(finding: Finding, entry: Location | None, view: View) -> Mark:
    traced = {step.location for step in finding.trace}
    steps = [
        *(Step(step.location, f"{number}. {step.message}") for number, step in enumerate(finding.trace, 1)),
        *(Step(each, each.code.strip() or "related") for each in finding.related_locations if each not in traced),
    ]
    at, rule = view.locate(finding.location), finding.rule_id
    lines = [f"{finding.message} ({finding.severity}, {finding.confidence} confidence)", f"Fix: {finding.fix_hint}"]
    diagnostic = types.Diagnostic(
        at.range,
        message="\n".join(map(inert, lines)),
        severity=_LEVELS[finding.severity],
        code=rule,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(view.locate(step.location), inert(step.message)) for step in steps
        ],
    )
    ignores = _ignore(f"Ignore {rule} for this statement", rule, finding.location, view)
    if owner(finding) and entry and _stands_alone(entry) and view.buffer_at(entry) == view.buffer_at(finding.location):
        ignores = (*_ignore(f"Ignore {rule} for `{inert(finding.subject)}`", rule, entry, view), *ignores)
    touches = frozenset(real_path(each.file) for each in (finding.location, *(step.location for step in steps)))
    return Mark(at.uri, diagnostic, real_path(finding.agent_location.file), touches, ignores, finding)


def _remark(
    about: Diagnostic | Notice, view: View, *, ignores: tuple[Ignore, ...] = (), as_typed: bool = False
) -> Mark:
    at, path = view.locate(location_of(about), as_typed=as_typed), real_path(about.file)
    code, message = (
        (about.kind, about.message) if isinstance(about, Notice) else (GAP, f"Not analysed: {about.message}")
    )
    return Mark(at.uri, _hint(at.range, code, message), path, frozenset({path}), ignores)


def _hint(at: types.Range, code: str, message: str) -> types.Diagnostic:
    return types.Diagnostic(at, inert(message), types.DiagnosticSeverity.Information, code, source=SOURCE)


def _ignore(title: str, name: str, place: Location, view: View) -> tuple[Ignore, ...]:
    buffer = view.buffer_at(place)
    return (Ignore(title, name, buffer, place.line - 1),) if buffer and view.is_current(buffer) else ()


def _stands_alone(entry: Location) -> bool:
    """A comment is about a whole line, so it singles out only a tool that has the line to itself."""
    after = entry.code[entry.end_column :].partition("#")[0]
    return not entry.code[: entry.column].strip() and not after.strip(", \t")
