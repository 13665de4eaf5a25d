"""Trying repairs together, and keeping those that a rescan bears out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from agentic_guard.fix.attempts import Attempt, Attempts
from agentic_guard.fix.documents import Documents
from agentic_guard.fix.proposal import Change, FileEdit, Left, Proposal
from agentic_guard.fix.rescans import Survey
from agentic_guard.fix.splices import Splice, UnfixableError
from agentic_guard.ir import Location, Severity
from agentic_guard.results import Finding, ScanResult
from agentic_guard.sources.files import UNSAVED, reading


def is_fixable(finding: Finding) -> bool:
    """Whether the finding is of a kind that `propose` takes on."""
    return finding.rule_id == "IG004" or (finding.rule_id == "IG001" and finding.severity.rank >= Severity.MEDIUM.rank)


def propose(
    result: ScanResult,
    findings: Iterable[Finding],
    rescan: Callable[[], ScanResult] | None = None,
    *,
    excluded: Callable[[Path], object] | None = None,
) -> Proposal:
    """The edits for those of a scan's findings that are fixable. Call it from the scan's working directory.

    `rescan` repeats that scan, and is called with the edits in force. An edit is then kept only if it clears its
    finding and brings no new one. Without it the edits parse, but are not proven. No `excluded` file is edited.
    """
    documents = Documents()
    wanted = list(filter(is_fixable, findings))
    source = Attempts(result, documents, excluded)
    attempts = [attempt for finding in wanted for attempt in source.of(finding)]
    before = Survey(result)
    while True:
        edits = _edits(attempts, documents)
        live = [each for each in attempts if each.repairs]
        if not (rescan and live):
            cleared = {each.finding for each in live}
            break
        with reading({**(UNSAVED.get() or {}), **{each.path: each.new.encode(each.encoding) for each in edits}}):
            after = Survey(rescan())
        cleared = {each for each in wanted if after.clears(each, before)}
        failures = dict(_harmful(live, cleared, before, after))
        for each in live:
            if each.finding not in cleared:
                failures.setdefault(each, after.obstacle(each.finding, before))
        if not failures:
            break
        for each, reason in failures.items():
            each.fail(reason)
    reasons = {each.finding: each.reason for each in attempts if each.reason}
    return Proposal(
        tuple(edits),
        tuple(_changes([each for each in live if each.repairs[0].splices])),
        tuple(each for each in wanted if each in cleared),
        tuple(Left(each, reasons[each]) for each in wanted if each not in cleared),
    )


def _edits(attempts: Sequence[Attempt], documents: Documents) -> list[FileEdit]:
    """Apply each attempt's first repair. One that does not fit gives way to its next."""
    edits: dict[str, FileEdit] = {}
    applied: dict[str, dict[Splice, None]] = defaultdict(dict)
    for attempt in attempts:
        while attempt.repairs:
            grown: dict[str, dict[Splice, None]] = {}
            for splice in attempt.repairs[0].splices:
                if splice not in applied[splice.file]:
                    grown.setdefault(splice.file, dict(applied[splice.file]))[splice] = None
            try:
                edits |= {file: documents[file].edit(splices) for file, splices in grown.items()}
            except UnfixableError as error:
                attempt.fail(str(error))
            else:
                applied |= grown
                break
    return [edit for _, edit in sorted(edits.items()) if edit.new != edit.old]


def _harmful(
    live: Sequence[Attempt], cleared: set[Finding], before: Survey, after: Survey
) -> Iterator[tuple[Attempt, str]]:
    """Blame what is new on the repairs of its agent, else on those that edit the nearest files.

    If some of those have failed anyway, the others get another rescan without them.
    """
    for place, file, what in after.news(before):
        of_agent = [each for each in live if place in [before.places[a.location] for a in each.repairs[0].holders]]
        suspects = of_agent or _nearest(live, file)
        for each in [each for each in suspects if each.finding not in cleared] or suspects:
            yield each, f"with the usual gate, a rescan reports {what.removesuffix('.')}"


def _nearest(live: Sequence[Attempt], file: str) -> list[Attempt]:
    for place in (Path(file), *Path(file).parents):
        if found := [e for e in live if any(Path(each.file).is_relative_to(place) for each in e.repairs[0].splices)]:
            return found
    return list(live)


def _changes(live: Sequence[Attempt]) -> Iterator[Change]:
    groups: dict[tuple[Location, str], list[Attempt]] = defaultdict(list)
    for each in sorted(live, key=lambda each: each.repairs[0].location.order):
        groups[each.repairs[0].location, each.repairs[0].summary].append(each)
    for (location, summary), group in groups.items():
        repairs = [each.repairs[0] for each in group]
        own = {each.finding.agent_location for each in group}
        others = {each.location: each for repair in repairs for each in repair.holders if each.location not in own}
        yield Change(
            location,
            summary,
            tuple(dict.fromkeys(each.tool for each in group)),
            tuple(dict.fromkeys(each.finding for each in group)),
            repairs[0].resume,
            tuple(dict.fromkeys(need for repair in repairs for need in repair.needs)),
            tuple(others.values()),
        )
