"""`agentic-guard lsp`."""

from importlib.util import find_spec

from agentic_guard import __version__
from agentic_guard.cli.exits import one_line_errors
from agentic_guard.errors import UsageError

_NO_EXTRA = (
    'the language server needs the `lsp` extra: pip install "path/to/clone[lsp]", '
    'or pip install "agentic-guard[lsp] @ git+URL"'
)


def lsp() -> None:
    """Show findings in an editor: run the language server on stdin and stdout."""
    with one_line_errors():
        if find_spec("pygls") is None:
            raise UsageError(_NO_EXTRA)
        from agentic_guard.lsp.server import serve

        serve(__version__)
