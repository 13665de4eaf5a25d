"""What a scan comes to, in a sentence."""

from collections import Counter

from agentic_guard.ir import Severity
from agentic_guard.results import ScanResult

NO_AGENT = "No agent was found, so no rule was checked."


def closing_line(result: ScanResult) -> str:
    findings = counted(len(result.findings), "finding")
    if tally := Counter(finding.severity for finding in result.findings):
        findings += f" ({', '.join(f'{tally[level]} {level}' for level in reversed(Severity) if level in tally)})"
    counts = (
        counted(result.files_scanned, "file"),
        counted(result.agents_seen, "agent"),
        counted(result.tools_seen, "tool"),
        findings,
        f"{len(result.diagnostics):,} not analysed",
    )
    return f"{_verdict(result)}: {', '.join(counts)}."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _verdict(result: ScanResult) -> str:
    if result.clean:
        return "Clean"
    if result.findings:
        return "At risk"
    return "Incomplete" if result.agents or result.servers else "No agent found"
