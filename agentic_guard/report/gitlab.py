"""GitLab's Code Quality report."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256

from agentic_guard.ir import Diagnostic, Location, Severity
from agentic_guard.report.escape import to_json, visible
from agentic_guard.report.groups import worst_first
from agentic_guard.report.places import Checkout, location_of
from agentic_guard.report.summary import NO_AGENT
from agentic_guard.results import Finding, Notice, ScanResult

Issue = dict[str, object]

_SEVERITIES = {
    Severity.CRITICAL: "blocker",
    Severity.HIGH: "critical",
    Severity.MEDIUM: "major",
    Severity.LOW: "minor",
    Severity.INFO: "info",
}


def render(result: ScanResult) -> str:
    checkout = Checkout(result.root)
    gaps: list[Diagnostic | Notice] = [*result.diagnostics, *result.notices]
    if not (result.agents or result.servers):
        # An empty list would read as a clean scan.
        gaps.append(Diagnostic(str(result.root), NO_AGENT))
    return to_json([*(_finding(each, checkout) for each in worst_first(result.findings)), *_gaps(gaps, checkout)])


def _finding(finding: Finding, checkout: Checkout) -> Issue:
    text = f"{finding.rule_id} {finding.rule_name}: {finding.message} Fix: {finding.fix_hint}"
    return _issue(finding.rule_id, text, finding.severity, finding.fingerprint, finding.location, checkout)


def _gaps(diagnostics: Iterable[Diagnostic | Notice], checkout: Checkout) -> Iterator[Issue]:
    """GitLab merges equal fingerprints, and takes a changed one for a new issue. A message may hold a line number."""
    seen: Counter[tuple[str, ...]] = Counter()
    for each in diagnostics:
        names = () if isinstance(each, Notice) else (each.agent, each.subject)
        key = checkout.path(each.file), each.kind, *names
        seen[key] += 1
        fingerprint = sha256(ascii((*key, seen[key])).encode()).hexdigest()[:32]
        check, text = (
            (each.kind, each.message) if isinstance(each, Notice) else ("not-analysed", f"Not analysed: {each.message}")
        )
        yield _issue(check, text, Severity.INFO, fingerprint, location_of(each), checkout)


def _issue(check: str, text: str, severity: Severity, fingerprint: str, at: Location, checkout: Checkout) -> Issue:
    line, _, _ = checkout.span(at)
    return {
        "description": visible(text if at.cell is None else f"{text} (cell {at.cell}, line {at.line})"),
        "check_name": check,
        "fingerprint": fingerprint,
        "severity": _SEVERITIES[severity],
        "location": {"path": checkout.path(at.file), "lines": {"begin": line}},
    }
