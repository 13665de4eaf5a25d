"""One agent's findings of one rule, with all that they share said once."""

from collections.abc import Hashable, Iterable, Iterator

from rich.panel import Panel

from agentic_guard.ir import Severity
from agentic_guard.report.groups import grouped
from agentic_guard.report.pretty.sheet import Sheet
from agentic_guard.report.summary import counted
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import RULES

COLOURS = {
    Severity.CRITICAL: "bright_magenta",
    Severity.HIGH: "red",
    Severity.MEDIUM: "yellow",
    Severity.LOW: "blue",
    Severity.INFO: "default",
}
_LABELS = len("Confidence  ")
_STEP_NUMBERS = len("  1. ")


def findings_panel(findings: list[Finding], sheet: Sheet) -> Panel:
    worst = findings[0]
    for at_place in grouped(findings, lambda finding: finding.location):
        sheet.paragraph(str(at_place[0].location), style="bold")
        sheet.code(at_place[0].location, COLOURS[at_place[0].severity])
        for on_path in grouped(at_place, _shared_path):
            _path(on_path, sheet, graded=len(findings) > 1)
            sheet.gap()
    for label, text in _notes(findings):
        sheet.paragraph(text, indent=_LABELS, label=label)
    title = f"{worst.severity.upper()}  {worst.rule_id} {worst.rule_name}"
    if len(findings) > 1:
        title += f" ({counted(len(findings), 'finding')})"
    return sheet.panel(title, COLOURS[worst.severity])


def _shared_path(finding: Finding) -> Hashable:
    """All steps but the last. With no such steps there is nothing to share, and the finding stands alone."""
    return finding.trace[:-1] or finding


def _path(findings: list[Finding], sheet: Sheet, *, graded: bool) -> None:
    """The worst finding's message, the steps that all share, and the last step of each."""
    worst = findings[0]
    if len(findings) == 1:
        sheet.paragraph(f"{worst.message} ({worst.severity})" if graded else worst.message)
    else:
        sheet.paragraph(f"{worst.message} The same path leads to {len(findings) - 1} more.")
    if not worst.trace:
        return
    sheet.gap()
    for number, step in enumerate(worst.trace if len(findings) == 1 else worst.trace[:-1], 1):
        sheet.paragraph(step.message, indent=_STEP_NUMBERS, label=f"{number:>3}.", label_style="dim")
        sheet.margin_note(str(step.location))
    if len(findings) > 1:
        _ends(findings, sheet)


def _ends(findings: list[Finding], sheet: Sheet) -> None:
    indent = _STEP_NUMBERS + max(len(finding.severity) for finding in findings) + 2
    previous = None
    for finding in findings:
        step, label = finding.trace[-1], " " * _STEP_NUMBERS + finding.severity
        sheet.paragraph(step.message, indent=indent, label=label, label_style=COLOURS[finding.severity])
        # The tools of a server or toolkit are all at one place.
        if step.location != previous:
            sheet.margin_note(str(step.location))
        previous = step.location


def _notes(findings: list[Finding]) -> Iterator[tuple[str, str]]:
    worst = findings[0]
    for index, fix in enumerate(_fixes(findings)):
        yield "" if index else "Fix", fix
    if any(finding.location != finding.agent_location for finding in findings):
        yield "Agent", f"{_names(finding.agent for finding in findings)} at {worst.agent_location}"
    if mitigations := dict.fromkeys(name for finding in findings for name in finding.mitigations):
        yield "Mitigation", f"{', '.join(mitigations)}: an attack is harder, and still possible."
    yield "Confidence", _confidence(findings)
    yield "OWASP", ", ".join((*worst.owasp_llm_ids, *RULES[worst.rule_id].owasp_agentic_ids))


def _confidence(findings: list[Finding]) -> str:
    usual, *others = sorted(grouped(findings, lambda finding: finding.confidence), key=len, reverse=True)
    exceptions = (f"{same[0].confidence} for {_names(finding.subject for finding in same)}" for same in others)
    return "; ".join((usual[0].confidence, *exceptions))


def _fixes(findings: list[Finding]) -> Iterator[str]:
    kinds = grouped((finding for finding in findings if finding.fix_hint), _fix_without_subject)
    for first, *rest in kinds:
        if any(other.fix_hint != first.fix_hint for other in rest):
            yield f"{first.fix_hint} Do the same for {_names(other.subject for other in rest)}."
        elif len(kinds) > 1 and first.subject not in first.fix_hint:
            yield f"For {_names(finding.subject for finding in (first, *rest))}: {first.fix_hint}"
        else:
            yield first.fix_hint


def _fix_without_subject(finding: Finding) -> str:
    fix = finding.fix_hint
    for quote in "`'\"":
        fix = fix.replace(f"{quote}{finding.subject}{quote}", "")
    return fix


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))
