"""`# agentic-guard: ignore[IG001] the reason`: what such comments silence, and which of them do nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from agentic_guard.ir import Agent, Diagnostic, Location, Tool
from agentic_guard.results import AcceptedGap, Finding, Ignored, Notice, ScanResult, owner
from agentic_guard.rules.catalog import RULES
from agentic_guard.settings.values import unknown
from agentic_guard.sources.comments import Comment, marked_comments

GAP = "gap"
"""Stands in place of a rule's id, for something that could not be analysed."""

_IDS = {each.lower(): each for each in (*RULES, GAP)}
_FORM = re.compile(r"ignore\s*\[(?P<ids>[^\]]*)\](?:\s*[-:\u2013\u2014]+\s)?(?P<reason>.*)", re.IGNORECASE)


@dataclass(slots=True)
class _Ignore:
    comment: Comment
    ids: list[str]
    """As written, where an id is unknown."""
    reason: str
    used: set[str] = field(default_factory=set)


def apply(
    result: ScanResult, agents: Iterable[Agent], files: Collection[str], rules_off: Collection[str]
) -> ScanResult:
    """Set aside what comments accept. `agents` holds every instantiation, since each may list its tools elsewhere."""
    ignores = _Ignores(agents)
    findings: list[Finding] = []
    ignored: list[Ignored] = []
    for finding in result.findings:
        if ignore := ignores.of_finding(finding):
            ignored.append(Ignored(finding, ignore.reason, ignore.comment.location))
        else:
            findings.append(finding)
    diagnostics: list[Diagnostic] = []
    accepted: list[AcceptedGap] = []
    # A framework's gap takes a comment that no other gap needs, so it comes last.
    accepting = {
        gap: ignores.of_gap(gap) for gap in sorted(result.diagnostics, key=lambda gap: gap.kind == "framework")
    }
    for diagnostic in result.diagnostics:
        if ignore := accepting[diagnostic]:
            accepted.append(AcceptedGap(diagnostic, "comment", ignore.reason))
        else:
            diagnostics.append(diagnostic)
    # A file that is only imported may be used by agents that this scan does not see.
    notices = [notice for file in files for ignore in ignores.in_file(file) for notice in _notices(ignore, rules_off)]
    return replace(
        result,
        findings=tuple(findings),
        diagnostics=tuple(diagnostics),
        ignored=tuple(ignored),
        accepted_gaps=(*result.accepted_gaps, *accepted),
        notices=(*result.notices, *notices),
    )


class _Ignores:
    def __init__(self, agents: Iterable[Agent]) -> None:
        self._files: dict[str, list[_Ignore]] = {}
        self._tools: dict[tuple[Location, str], list[Tool]] = defaultdict(list)
        for agent in agents:
            for tool in agent.tools:
                self._tools[agent.location, tool.name].append(tool)

    def in_file(self, file: str) -> list[_Ignore]:
        if file not in self._files:
            self._files[file] = [_parsed(comment) for comment in marked_comments(Path(file), file)]
        return self._files[file]

    def of_finding(self, finding: Finding) -> _Ignore | None:
        rule = finding.rule_id
        at_tools = [self._covering(place, rule) for place in self._tool_places(finding)]
        # A factory may get the same sink from two lists. One list's reason does not speak for the other.
        found = [each for covering in at_tools for each in covering] if all(at_tools) else []
        return _used([*found, *self._covering(finding.location, rule)], rule)

    def of_gap(self, gap: Diagnostic) -> _Ignore | None:
        if gap.kind in ("tools", "budget") and gap.line is not None:
            return _used(self._covering(Location(gap.file, gap.line, cell=gap.cell), GAP), GAP)
        # A comment that was written for one statement must not accept all that later goes wrong in its file.
        here = [each for each in self.in_file(gap.file) if gap.cell in (None, each.comment.location.cell)]
        here = [each for each in here if GAP in each.ids]
        if gap.kind == "framework":
            return _used([each for each in here if GAP not in each.used][:1], GAP)
        return _used([each for each in here if each.comment.is_at_top], GAP)

    def _tool_places(self, finding: Finding) -> list[Location | None]:
        """A fault in a tool may be ignored at its definition; an agent's use of a tool, at its entry in the list."""
        if not owner(finding):
            tools = self._tools.get((finding.agent_location, finding.subject.partition(": ")[0]), [])
            return [tool.location for tool in tools if tool.location in (finding.location, *finding.related_locations)]
        tools = self._tools.get((finding.agent_location, finding.subject), [])
        return [tool.listed_at for tool in tools if not tool.gate]

    def _covering(self, place: Location | None, name: str) -> list[_Ignore]:
        if place is None:
            return []
        return [
            each
            for each in self.in_file(place.file)
            if name in each.ids
            and each.comment.location.cell == place.cell
            and place.line in (each.comment.lines or ())
        ]


def _parsed(comment: Comment) -> _Ignore:
    if not (form := _FORM.match(comment.text)):
        return _Ignore(comment, [], "")
    ids = (_IDS.get(each.lower(), each) for each in form["ids"].replace(",", " ").split())
    return _Ignore(comment, list(dict.fromkeys(ids)), form["reason"].strip())


def _used(ignores: list[_Ignore], name: str) -> _Ignore | None:
    for each in ignores:
        each.used.add(name)
    return next(iter(ignores), None)


def _notices(ignore: _Ignore, rules_off: Collection[str]) -> Iterator[Notice]:
    at = ignore.comment.location
    if not ignore.ids:
        message = "this comment silences nothing: write it as `# agentic-guard: ignore[IG001] the reason`"
        yield Notice("invalid-ignore", at.file, message, at.line, at.cell)
    for name in ignore.ids:
        if name not in _IDS.values():
            message = f"this id silences nothing: {unknown('id', name, _IDS.values())}"
            yield Notice("invalid-ignore", at.file, message, at.line, at.cell)
        elif name not in ignore.used and name not in rules_off and ignore.comment.lines is not None:
            message = f"`ignore[{name}]` silences nothing here: remove it, or move it to the line that is reported"
            yield Notice("unused-ignore", at.file, message, at.line, at.cell)
