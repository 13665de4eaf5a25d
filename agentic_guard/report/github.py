"""Workflow commands that GitHub Actions turns into annotations."""

from collections.abc import Iterator

from agentic_guard.ir import Diagnostic, Location, Severity
from agentic_guard.report.escape import visible
from agentic_guard.report.groups import grouped, worst_first
from agentic_guard.report.places import Checkout, location_of, place_of
from agentic_guard.report.summary import NO_AGENT, closing_line, counted
from agentic_guard.results import Finding, Notice, ScanResult

_COMMANDS = {
    Severity.CRITICAL: "error",
    Severity.HIGH: "error",
    Severity.MEDIUM: "warning",
    Severity.LOW: "notice",
    Severity.INFO: "notice",
}
_MESSAGE = str.maketrans({"%": "%25"})
_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def render(result: ScanResult, encoding: str) -> str:
    """A step keeps ten annotations of each level, so the worst come first and the last line has the totals."""
    checkout = Checkout(result.root)
    lines = [
        _command(_COMMANDS[same[0].severity], _title(same), *_message(same), **_place(same[0].location, checkout))
        for same in grouped(worst_first(result.findings), lambda finding: (finding.location, finding.rule_id))
    ]
    lines += [_remark("warning", "Not analysed", each, checkout) for each in result.diagnostics]
    lines += [_remark("notice", each.kind, each, checkout) for each in result.notices]
    if not (result.agents or result.servers):
        lines.append(_command("warning", "No agent found", NO_AGENT))
    return "".join(f"{visible(line, encoding)}\n" for line in (*lines, closing_line(result)))


def _title(findings: list[Finding]) -> str:
    worst = findings[0]
    count = f", {counted(len(findings), 'finding')}" if findings[1:] else ""
    return f"{worst.rule_id} {worst.rule_name} ({worst.severity}{count})"


def _message(findings: list[Finding]) -> Iterator[str]:
    worst, *others = findings
    yield worst.message
    # A job's log shows the message without its file and line, and a notebook's line tells no cell.
    yield f"At {worst.location}"
    for number, step in enumerate(worst.trace, 1):
        yield f"{number}. {step.message} ({step.location})"
    yield f"Fix: {worst.fix_hint}"
    if others:
        yield f"Also: {', '.join(f'`{each.subject}` ({each.severity})' for each in others)}."


def _remark(name: str, title: str, about: Diagnostic | Notice, checkout: Checkout) -> str:
    return _command(name, title, about.message, f"At {place_of(about)}", **_place(location_of(about), checkout))


def _place(location: Location, checkout: Checkout) -> dict[str, str]:
    line, start, end = map(str, checkout.span(location))
    return {"file": checkout.path(location.file), "line": line, "endLine": line, "col": start, "endColumn": end}


def _command(name: str, title: str, /, *message: str, **place: str) -> str:
    """`visible` leaves no line break to encode, so the only ones in a message are ours."""
    properties = {**place, "title": title}
    head = ",".join(f"{key}={visible(value).translate(_PROPERTY)}" for key, value in properties.items())
    return f"::{name} {head}::{'%0A'.join(visible(line).translate(_MESSAGE) for line in message)}"
