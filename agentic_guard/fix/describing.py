"""A proposal in words, and as a diff."""

import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from textwrap import wrap

from agentic_guard.fix.proposal import Change, FileEdit, Left, Proposal
from agentic_guard.report.summary import counted

_WIDTH = 100
_MAX_SHARED = 5
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def diff(edit: FileEdit) -> Iterator[bytes]:
    """The lines of a patch that `git apply` takes, in the file's own encoding."""
    old, new = (_LINE.findall(text.encode(edit.encoding).decode("latin-1")) for text in (edit.old, edit.new))
    name = edit.file.encode(errors="surrogateescape").decode("latin-1")
    name = name if edit.file.isprintable() and '"' not in name else _c_quoted(name)
    before, after = (f'"{side}/{name[1:]}' if name.startswith('"') else f"{side}/{name}" for side in "ab")
    for line in unified_diff(old, new, before, after):
        yield (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n").encode("latin-1")


def _c_quoted(name: str) -> str:
    return '"' + re.sub(r"[^\w./-]", lambda match: f"\\{ord(match[0]):03o}", name, flags=re.ASCII) + '"'


def notes(proposal: Proposal) -> Iterator[str]:
    """Each gate under the lines that resume it, then what was left."""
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
    shared = [f"`{each.name}` ({each.location})" for each in change.shared_with]
    if len(shared) > _MAX_SHARED:
        shared[_MAX_SHARED:] = [f"and {len(shared) - _MAX_SHARED} more"]
    also = [f"These agents share it, and will pause too: {', '.join(shared)}."] if shared else []
    for sentence in (f"{change.summary}.", *change.needs, *also):
        yield from _paragraph(sentence, "    ")


def _left(left: Iterable[Left]) -> Iterator[str]:
    groups: dict[tuple[str, str], list[Left]] = {}
    for each in sorted(left, key=lambda each: each.finding.location.order):
        groups.setdefault((f"{each.finding.location}: {each.finding.rule_id}", each.reason), []).append(each)
    for (place, reason), group in groups.items():
        yield f"  {place} {_names(each.finding.subject for each in group)}"
        yield from _paragraph(f"{reason[0].upper()}{reason[1:]}.", "    ")
        yield from _paragraph(f"By hand: {group[0].finding.fix_hint}", "    ")


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{each}`" for each in names)


def _paragraph(text: str, indent: str) -> list[str]:
    """No wrapped line begins with text that a CI runner would take for a command."""
    lines = wrap(text, _WIDTH - len(indent), break_long_words=False, break_on_hyphens=False)
    return [indent + re.sub("^::", r"\\x3a:", line) for line in lines]
