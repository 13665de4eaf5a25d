"""Code actions. Listing them scans nothing, since an editor asks at each move of the cursor."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agentic_guard.lsp import fixing
from agentic_guard.lsp.marks import Mark
from agentic_guard.lsp.publishing import Publisher
from agentic_guard.lsp.scanning import OvertakenError
from agentic_guard.lsp.schedule import Schedule, explained
from agentic_guard.lsp.text import inert
from agentic_guard.report.groups import grouped

FIX = "agentic-guard.fix"

_CHANGED = "Nothing was changed: the code is no longer as it was scanned. Ask for the fix again."


class Actions:
    def __init__(self, server: LanguageServer, schedule: Schedule, publisher: Publisher) -> None:
        self._server = server
        self._schedule = schedule
        self._publisher = publisher

    def at(self, uri: str, lines: range) -> list[types.CodeAction]:
        here = [
            mark for _, mark in self._schedule.marks() if mark.uri == uri and mark.diagnostic.range.start.line in lines
        ]
        return [*_fixes(list(filter(fixing.key, here))), *self._ignores(here)]

    async def fix(self, keys: Sequence[str]) -> bool:
        """Have the editor apply the fix, then say what the app must do about it. True if it was applied."""
        chosen = [(scope, mark) for scope, mark in self._schedule.marks() if (key := fixing.key(mark)) and key in keys]
        fix = fixing.Fix({}, [])
        try:
            if chosen:
                work = partial(fixing.prepare, chosen=[mark for _, mark in chosen])
                fix = await self._schedule.run_first(chosen[0][0], work)
        except OvertakenError:
            pass
        except Exception as error:
            self._publisher.error(f"Nothing was changed: {explained(error)}")
            return False
        if not fix.edits:
            self._publisher.tell(fix.note or [_CHANGED], types.MessageType.Warning)
            return False
        edit = types.ApplyWorkspaceEditParams(self._edit(fix.edits), "Add an approval gate")
        answer = await self._server.workspace_apply_edit_async(edit)
        if answer.applied:
            self._publisher.tell(fix.note, types.MessageType.Info)
        else:
            self._publisher.error(f"The editor did not apply the fix. {answer.failure_reason or ''}".strip())
        return answer.applied

    def _ignores(self, marks: Sequence[Mark]) -> Iterator[types.CodeAction]:
        current = {each for cells in self._schedule.buffers.values() for each in cells}
        offers = [(ignore, mark) for mark in marks for ignore in mark.ignores if ignore.buffer in current]
        for same in grouped(offers, lambda offer: offer[0]):
            ignore = same[0][0]
            yield types.CodeAction(
                ignore.title,
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[mark.diagnostic for _, mark in same],
                edit=self._edit({(ignore.buffer.uri, ignore.buffer.version): [ignore.edit()]}),
            )

    def _edit(self, edits: Mapping[tuple[str, int | None], list[types.TextEdit]]) -> types.WorkspaceEdit:
        """With versions where the editor takes them, so that it refuses an edit for text that has changed."""
        can = self._server.client_capabilities.workspace
        if not (can and can.workspace_edit and can.workspace_edit.document_changes):
            return types.WorkspaceEdit(changes={uri: each for (uri, _), each in edits.items()})
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, version), each)
                for (uri, version), each in edits.items()
            ]
        )


def _fixes(marks: Sequence[Mark]) -> Iterator[types.CodeAction]:
    for mark in marks:
        if finding := mark.finding:
            verb = "Put a real gate in place of" if finding.rule_id == "IG004" else "Require approval for"
            yield _fix(f"{verb} `{inert(finding.subject)}`", [mark])
    if len(marks) > 1:
        yield _fix(f"Fix these {len(marks)} findings", marks)


def _fix(title: str, marks: Sequence[Mark]) -> types.CodeAction:
    return types.CodeAction(
        title,
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[each.diagnostic for each in marks],
        command=types.Command(title=title, command=FIX, arguments=list(map(fixing.key, marks))),
    )
