"""What the server tells the editor unasked."""

from collections import defaultdict
from collections.abc import Iterable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agentic_guard.lsp.buffers import Buffers
from agentic_guard.lsp.marks import SOURCE, Mark
from agentic_guard.lsp.text import inert


class Publisher:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._shown: dict[str, types.PublishDiagnosticsParams] = {}

    def show(self, marks: Iterable[Mark], buffers: Buffers) -> None:
        """Send what differs from last time. Each new version of a buffer gets an answer, if only an empty one."""
        versions = {each.uri: each.version for cells in buffers.values() for each in cells}
        found: dict[str, list[types.Diagnostic]] = defaultdict(list, {uri: [] for uri in versions})
        for mark in marks:
            if mark.diagnostic not in found[mark.uri]:
                found[mark.uri].append(mark.diagnostic)
        before = self._shown
        self._shown = {uri: types.PublishDiagnosticsParams(uri, each, versions.get(uri)) for uri, each in found.items()}
        # Clearing comes first, since the editor may take two spellings of a URI for the same file.
        for uri in before.keys() - found.keys():
            self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for uri, params in self._shown.items():
            if params != before.get(uri):
                self._server.text_document_publish_diagnostics(params)

    def forget(self, uri: str) -> None:
        """An editor may drop the diagnostics of a document that it closes."""
        if uri in self._shown:
            self._shown[uri] = types.PublishDiagnosticsParams(uri, [], -1)

    def error(self, message: str) -> None:
        self.tell([message], types.MessageType.Error)

    def tell(self, lines: Iterable[str], kind: types.MessageType) -> None:
        """The log keeps what a pop-up would cut short or run together."""
        message = f"{SOURCE}: " + "\n".join(map(inert, lines)).rstrip()
        self._server.window_log_message(types.LogMessageParams(kind, message))
        self._server.window_show_message(types.ShowMessageParams(kind, message))
