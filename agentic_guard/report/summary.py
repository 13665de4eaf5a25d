"""What a scan comes to, in a sentence."""

from collections import Counter

from agentic_guard.ir import Severity
from agentic_guard.results import ScanResult

NO_AGENT = "No agent or server was found, so no rule was checked."


def closing_line(result: ScanResult) -> str:
    findings = counted(len(result.findings), "finding")
    if tally := Counter(finding.severity for finding in result.findings):
        findings += f" ({', '.join(f'{tally[level]} {level}' for level in reversed(Severity) if level in tally)})"
    counts = (
        counted(result.files_scanned, "file"),
        counted(result.agents_seen, "agent"),
        *([counted(len(result.servers), "server")] if result.servers else []),
        counted(result.tools_seen, "tool"),
        findings,
        f"{len(result.diagnostics):,} not analysed",
    )
    aside = _set_aside(result) + ([counted(len(result.notices), "notice")] if result.notices else [])
    return f"{_verdict(result)}: {', '.join(counts)}{'; ' if aside else ''}{', '.join(aside)}."


def why_incomplete(result: ScanResult) -> str:
    if not (result.agents or result.servers):
        return "no agent or server was found"
    return f"{counted(len(result.diagnostics), 'gap')} that no exclude, ignore[gap] comment or baseline accepts"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _set_aside(result: ScanResult) -> list[str]:
    parts = (
        (len(result.ignored), "ignored"),
        (len(result.baselined), "in the baseline"),
        (result.findings_hidden, "under the minimum"),
        (len(result.accepted_gaps), "accepted gap" if len(result.accepted_gaps) == 1 else "accepted gaps"),
    )
    return [f"{number:,} {words}" for number, words in parts if number]


def _verdict(result: ScanResult) -> str:
    if result.clean:
        # A risk that was accepted is still there.
        return "Nothing to report" if _set_aside(result) else "Clean"
    if result.findings:
        return "At risk"
    return "Incomplete" if result.agents or result.servers else "No agent found"
