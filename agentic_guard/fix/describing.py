"""A proposal in words."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap

from agentic_guard.fix.proposal import Change, Left, Proposal
from agentic_guard.report.summary import counted

_WIDTH = 100


def defused(line: str) -> str:
    """A CI runner obeys `::command` after any indentation."""
    return re.sub(r"^(\s*)::", r"\1\\x3a:", line)


def notes(proposal: Proposal) -> Iterator[str]:
    """Each gate under the lines that resume it, then what was left."""
    return map(defused, _notes(proposal))


def _notes(proposal: Proposal) -> Iterator[str]:
    for resume in dict.fromkeys(each.resume for each in proposal.changes):
        yield resume.title
        for change in proposal.changes:
            if change.resume == resume:
                yield from _change(change)
        yield ""
        yield from _paragraph(resume.advice, "  ")
        yield ""
        yield from (f"      {line}".rstrip() for line in resume.code.splitlines())
        yield ""
    if proposal.left:
        yield "Left as it is"
        yield from _left(proposal.left)
        yield ""


def closing_line(proposal: Proposal, *, written: bool) -> str:
    total = len(proposal.cleared) + len(proposal.left)
    if not total:
        return "Nothing to fix: no IG004, and no IG001 of medium or above."
    share = f"{len(proposal.cleared):,} of {counted(total, 'finding')}"
    if not proposal.edits:
        return f"Fixed {share}: no file changes."
    files = counted(len(proposal.edits), "file")
    return f"Fixed {share} in {files}." if written else f"Would fix {share} in {files}. Apply it with --write."


def _change(change: Change) -> Iterator[str]:
    yield f"  {change.location}: {_names(change.tools)}"
    shared = ", ".join(f"`{each.name}` ({each.location})" for each in change.shared_with)
    also = [f"These agents share it, and will pause too: {shared}."] if shared else []
    for sentence in (f"{change.summary}.", *change.needs, *also):
        yield from _paragraph(sentence, "    ")


def _left(left: Iterable[Left]) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Left]] = {}
    for each in sorted(left, key=lambda each: each.finding.location.order):
        groups.setdefault((f"{each.finding.location}: {each.finding.rule_id}", each.reason), []).append(each)
    for (place, reason), group in groups.items():
        yield f"  {place} {_names(each.finding.subject for each in group)}"
        yield from _paragraph(f"{reason[0].upper()}{reason[1:]}.", "    ")
        first = group[0].finding
        label = f"By hand, taking `{first.subject}` first" if len(group) > 1 else "By hand"
        yield from _paragraph(f"{label}: {first.fix_hint}", "    ")


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in names)


def _paragraph(text: str, indent: str) -> list[str]:
    lines = wrap(text, _WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return [indent + line for line in lines]
