"""An editor for tests: pygls's client, which talks to `agentic-guard lsp` over its stdin and stdout."""

import asyncio
import re
import sys
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter
from pygls.uris import to_fs_path

TOOLS = '''\
from agents import function_tool


@function_tool
def read_email(number: int) -> str:
    """Return one message of the inbox."""


@function_tool
def send_email(to: str, body: str) -> str:
    """Send a message."""
'''
GATED_TOOLS = TOOLS.replace("@function_tool\ndef send", "@function_tool(needs_approval=True)\ndef send")
AGENT = """\
from agents import Agent
from tools import read_email, send_email

agent = Agent(name="inbox", tools=[read_email, send_email])
"""
SAFE_AGENT = AGENT.replace("[read_email, send_email]", "[read_email]")

_PATIENCE = 60
"""Seconds before a server that never answers fails the test."""
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}
_SERVE = "from agentic_guard import cli; from agentic_guard.lsp import schedule; schedule.PAUSE = 0; cli.main()"
"""The command, less its wait for the typing to stop: tests are quicker, and more scans are overtaken."""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def uri_of(file):
    return file if isinstance(file, str) else file.as_uri()


def as_folders(paths):
    return [types.WorkspaceFolder(each.as_uri(), each.name) for each in paths]


def _converter():
    """lsprotocol takes a code action that has a command for a bare command."""
    converter = default_converter()
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda value, _: converter.structure(value, types.CodeAction)
    )
    return converter


class Editor:
    def __init__(self, encoding, *, versioned):
        self.texts, self.versions, self.published = {}, {}, {}
        self.history, self.messages, self.registered = [], [], []
        self.applies = True
        self.client = client = LanguageClient("test", "1", converter_factory=_converter)
        self._encoding, self._loop, self._news = encoding, asyncio.new_event_loop(), asyncio.Event()
        self._on(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, self._receive)
        self._on(types.WINDOW_SHOW_MESSAGE, lambda params: self.messages.append(params.message))
        self._on(types.WINDOW_LOG_MESSAGE, lambda params: None)
        self._on(types.CLIENT_REGISTER_CAPABILITY, lambda params: self.registered.extend(params.registrations))
        self._on(types.WORKSPACE_APPLY_EDIT, lambda params: types.ApplyWorkspaceEditResult(self._apply(params.edit)))
        self.call(client.start_io, sys.executable, "-c", _SERVE, "lsp")
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=types.WorkspaceClientCapabilities(
                workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=versioned),
                did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True),
            ),
        )
        self.call(client.initialize_async, types.InitializeParams(capabilities, workspace_folders=[]))
        self.call(client.initialized, types.InitializedParams())

    def call(self, method, *arguments):
        async def called():
            result = method(*arguments)
            return await asyncio.wait_for(result, _PATIENCE) if asyncio.iscoroutine(result) else result

        return self._loop.run_until_complete(called())

    def quit(self):
        """Returns what the server wrote to stderr."""
        self.call(self.client.shutdown_async, None)
        self.call(self.client.exit, None)
        errors = self.call(self.client._server.stderr.read)
        self.call(self.client.stop)
        self._loop.close()
        return errors.decode()

    def leave(self, folders):
        for uri in [each for each in self.versions if each.startswith("file:")]:
            self.close(uri)
        self.change_folders(removed=folders)
        self.history.clear()
        self.messages.clear()
        self.applies = True

    def change_folders(self, added=(), removed=()):
        params = types.DidChangeWorkspaceFoldersParams(
            types.WorkspaceFoldersChangeEvent(as_folders(added), as_folders(removed))
        )
        self.call(self.client.workspace_did_change_workspace_folders, params)

    def until(self, condition):
        async def waiting():
            while not condition():
                self._news.clear()
                await self._news.wait()

        with suppress(TimeoutError):
            self.call(waiting)
        assert condition(), (self.published, self.messages)

    def shown(self, file):
        """The diagnostics for an open document's present version."""
        uri = uri_of(file)
        self.until(lambda: uri in self.published and self.published[uri].version == self.versions.get(uri))
        return list(self.published[uri].diagnostics)

    def codes(self, file):
        return [each.code for each in self.shown(file)]

    def expect(self, file, codes):
        """Wait for a file whose findings change by another's doing."""
        uri = uri_of(file)
        self.until(lambda: uri in self.published and [each.code for each in self.published[uri].diagnostics] == codes)

    def item(self, uri, text):
        self.texts[uri], self.versions[uri] = text, 1
        return types.TextDocumentItem(uri, "python", 1, text)

    def open(self, file, text=None):
        item = self.item(uri_of(file), file.read_bytes().decode() if text is None else text)
        self.call(self.client.text_document_did_open, types.DidOpenTextDocumentParams(item))

    def type(self, file, text, at=None):
        """Replace the whole text, or the range `at`."""
        uri = uri_of(file)
        self.texts[uri] = self._edited(self.texts[uri], [types.TextEdit(at, text)]) if at else text
        self.versions[uri] += 1
        change = (
            types.TextDocumentContentChangePartial(at, text)
            if at
            else types.TextDocumentContentChangeWholeDocument(text)
        )
        document = types.VersionedTextDocumentIdentifier(self.versions[uri], uri)
        if uri.startswith("file:"):
            self.call(self.client.text_document_did_change, types.DidChangeTextDocumentParams(document, [change]))
        else:
            cells = types.NotebookDocumentCellChanges(
                text_content=[types.NotebookDocumentCellContentChanges(document, [change])]
            )
            notebook = types.VersionedNotebookDocumentIdentifier(2, uri.replace("cell:", "file:").partition("#")[0])
            params = types.DidChangeNotebookDocumentParams(notebook, types.NotebookDocumentChangeEvent(cells=cells))
            self.call(self.client.notebook_document_did_change, params)

    def save(self, path):
        path.write_bytes(self.texts[path.as_uri()].encode())
        params = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(path.as_uri()))
        self.call(self.client.text_document_did_save, params)

    def close(self, file):
        del self.texts[uri_of(file)], self.versions[uri_of(file)]
        params = types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri_of(file)))
        self.call(self.client.text_document_did_close, params)

    def notice(self, path):
        """Report a change on disk."""
        params = types.DidChangeWatchedFilesParams([types.FileEvent(path.as_uri(), types.FileChangeType.Changed)])
        self.call(self.client.workspace_did_change_watched_files, params)

    def actions(self, file, at=None):
        """By title, at a range or at the first diagnostic."""
        document = types.TextDocumentIdentifier(uri_of(file))
        params = types.CodeActionParams(document, at or self.shown(file)[0].range, types.CodeActionContext([]))
        return {each.title: each for each in self.call(self.client.text_document_code_action_async, params)}

    def choose(self, action):
        before = dict(self.texts)
        if action.edit:
            assert self._apply(action.edit)
        else:
            params = types.ExecuteCommandParams(action.command.command, action.command.arguments)
            self.call(self.client.workspace_execute_command_async, params)
        for uri, text in list(self.texts.items()):
            if uri not in before:
                self.open(uri, text)
            elif text != before[uri]:
                self.type(uri, text)

    def covered(self, text, at):
        return text[self._offset(text, at.start) : self._offset(text, at.end)]

    def _on(self, method, handle):
        @self.client.feature(method)
        def handler(params):
            self._news.set()
            return handle(params)

    def _receive(self, params):
        self.published[params.uri] = params
        self.history.append(params)

    def _apply(self, edit):
        changes = dict(edit.changes or {})
        for each in edit.document_changes or ():
            assert each.text_document.version == self.versions.get(each.text_document.uri)
            changes[each.text_document.uri] = each.edits
        for uri, edits in changes.items() if self.applies else ():
            self.texts[uri] = self._edited(self.texts.get(uri) or Path(to_fs_path(uri)).read_bytes().decode(), edits)
        return self.applies

    def _edited(self, text, edits):
        for each in reversed(edits):
            start, end = self._offset(text, each.range.start), self._offset(text, each.range.end)
            text = text[:start] + each.new_text + text[end:]
        return text

    def _offset(self, text, position):
        start = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", text))][position.line]
        codec, width = _CODECS[self._encoding]
        return start + len(text[start:].encode(codec)[: position.character * width].decode(codec))
