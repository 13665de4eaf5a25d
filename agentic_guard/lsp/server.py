"""The protocol's messages, and what each sets going."""

import threading
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agentic_guard.lsp.actions import FIX, Actions
from agentic_guard.lsp.buffers import adopt, path_of
from agentic_guard.lsp.marks import SOURCE
from agentic_guard.lsp.publishing import Publisher
from agentic_guard.lsp.schedule import Schedule
from agentic_guard.lsp.watching import is_unsaved, may_matter
from agentic_guard.sources.files import MEGABYTE

_NOTEBOOKS = types.NotebookDocumentSyncOptions(
    [
        types.NotebookDocumentFilterWithNotebook(
            types.NotebookDocumentFilterScheme(scheme="file"), [types.NotebookCellLanguage("python")]
        )
    ],
    save=True,
)


def serve(version: str) -> None:
    # The interpreter recurses deeply, and on some systems a thread's stack is small.
    threading.stack_size(64 * MEGABYTE)
    server = LanguageServer(SOURCE, version, notebook_document_sync=_NOTEBOOKS)
    publisher = Publisher(server)
    schedule = Schedule(server, publisher)
    _follow_workspace(server, schedule)
    _follow_documents(server, schedule, publisher)
    _offer(server, Actions(server, schedule, publisher))
    try:
        server.start_io()
    finally:
        schedule.stop()


def _follow_workspace(server: LanguageServer, schedule: Schedule) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(_params: types.InitializedParams) -> None:
        if not server.workspace.folders and server.workspace.root_uri:
            server.workspace.add_folder(types.WorkspaceFolder(server.workspace.root_uri, ""))
        can = server.client_capabilities.workspace
        if can and can.did_change_watched_files and can.did_change_watched_files.dynamic_registration:
            # Of a folder that is moved or deleted, an editor reports the folder's name alone.
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            watch = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watch]))
        schedule.changed()

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def folders_changed(_params: types.DidChangeWorkspaceFoldersParams) -> None:
        schedule.changed()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        if paths := list(filter(may_matter, _paths(each.uri for each in params.changes))):
            schedule.changed(paths, whole=True)

    @server.feature(types.SHUTDOWN)
    def shutdown(_params: None) -> None:
        schedule.stop()


def _follow_documents(server: LanguageServer, schedule: Schedule, publisher: Publisher) -> None:
    def edited(uri: str) -> None:
        adopt(server.workspace)
        schedule.changed(_paths([uri]))

    def saved(uri: str) -> None:
        schedule.changed(_paths([uri]), whole=True)

    def closed(uri: str) -> None:
        publisher.forget(uri)
        paths = _paths([uri])
        schedule.changed(paths, whole=any(is_unsaved(path, schedule.buffers) for path in paths))

    for text, notebook, handle in (
        (types.TEXT_DOCUMENT_DID_OPEN, types.NOTEBOOK_DOCUMENT_DID_OPEN, edited),
        (types.TEXT_DOCUMENT_DID_CHANGE, types.NOTEBOOK_DOCUMENT_DID_CHANGE, edited),
        (types.TEXT_DOCUMENT_DID_SAVE, types.NOTEBOOK_DOCUMENT_DID_SAVE, saved),
        (types.TEXT_DOCUMENT_DID_CLOSE, types.NOTEBOOK_DOCUMENT_DID_CLOSE, closed),
    ):
        server.feature(text)(lambda params, handle=handle: handle(params.text_document.uri))
        server.feature(notebook)(lambda params, handle=handle: handle(params.notebook_document.uri))


def _offer(server: LanguageServer, actions: Actions) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if params.context.only and types.CodeActionKind.QuickFix not in params.context.only:
            return []
        return actions.at(params.text_document.uri, range(params.range.start.line, params.range.end.line + 1))

    @server.command(FIX)
    async def fix(*keys: str) -> bool:
        return await actions.fix(keys)


def _paths(uris: Iterable[str]) -> list[Path]:
    return list(filter(None, map(path_of, uris)))
