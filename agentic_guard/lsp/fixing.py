"""The fix for some findings, as edits for the editor to apply and a note for its user."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial

from lsprotocol import types

from agentic_guard import fix
from agentic_guard.fix.describing import notes
from agentic_guard.lsp.buffers import Buffer
from agentic_guard.lsp.marks import Mark, marks
from agentic_guard.lsp.scanning import Job, Scanner, part_around
from agentic_guard.lsp.text import edits_between
from agentic_guard.lsp.view import View
from agentic_guard.sources.excludes import Excludes
from agentic_guard.sources.files import is_notebook


@dataclass(frozen=True, slots=True)
class Fix:
    edits: dict[tuple[str, int | None], list[types.TextEdit]]
    """By URI and version."""
    note: list[str]


def key(mark: Mark) -> str:
    """Names a finding that can be fixed, from one scan to the next. Empty for any other mark."""
    if not (mark.finding and fix.is_fixable(mark.finding)):
        return ""
    return json.dumps([mark.uri, mark.diagnostic.range.start.line, mark.finding.rule_id, mark.finding.subject])


def prepare(scanner: Scanner, job: Job, chosen: Collection[Mark]) -> Fix:
    """Scans again, so that the edits fit the text as it is now, and once more to prove them."""
    with scanner.entered(job) as (view, settings):
        part = part_around({each.holder for each in chosen}, job.target, settings)
        scan = partial(job.run, sorted(part or [job.target]), settings)
        result, keys = scan(), set(map(key, chosen))
        findings = [each.finding for each in marks(result, view) if each.finding and key(each) in keys]
        excludes = Excludes(settings.exclude)
        proposal = fix.propose(result, findings, scan, excluded=lambda path: excludes.match(path, False))
        for edit in proposal.edits:
            if not all(map(view.is_current, view.buffers.get(edit.path, ()))):
                return Fix({}, [f"Nothing was changed: {edit.file} has a syntax error."])
        edits = {
            (before.uri, before.version): edits_between(before.text, after, view.codec)
            for edit in proposal.edits
            for before, after in _documents(edit, view)
            if before.text != after
        }
        return Fix(edits, list(notes(proposal)))


def _documents(edit: fix.FileEdit, view: View) -> Iterator[tuple[Buffer, str]]:
    buffers = view.buffers.get(edit.path) or [Buffer(view.uri(edit.path), None, "")]
    old, new = [edit.old], [edit.new]
    if edit.path in view.buffers and is_notebook(edit.path):
        old, new = (["".join(cell["source"]) for cell in json.loads(each)["cells"]] for each in (edit.old, edit.new))
    for buffer, before, after in zip(buffers, old, new, strict=True):
        yield Buffer(buffer.uri, buffer.version, before), after
