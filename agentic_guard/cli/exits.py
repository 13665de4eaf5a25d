"""Exit codes, and the errors that end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from agentic_guard.errors import UsageError
from agentic_guard.report.escape import visible

FINDINGS = 1
ERROR = 2
INCOMPLETE = 3


@contextmanager
def one_line_errors() -> Iterator[None]:
    """An uncaught exception would exit 1, which CI could not tell from a finding."""
    try:
        yield
    except UsageError as error:
        _fail(f"error: {error}")
    except Exception as error:
        _fail(f"internal error: {type(error).__name__}: {error}")


def _fail(message: str) -> NoReturn:
    typer.echo(f"agentic-guard: {visible(message)}", err=True)
    raise typer.Exit(ERROR)
