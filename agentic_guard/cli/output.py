"""Where a report goes."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import typer

from agentic_guard.errors import UsageError
from agentic_guard.report.escape import visible

_READ_SUFFIXES = (".py", ".ipynb", ".toml")


def tell(line: str) -> None:
    """A line for the person at the terminal, beside a report that goes to a program or a file."""
    typer.echo(visible(line), err=True)


def check_writable(*paths: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    """Fail now, rather than after a long scan. A slip must not cost code, or one of the `inputs`."""
    given = [path for path in paths if path]
    read = {_real(path) for path in inputs if path}
    for path in given:
        if _real(path) in read or _real(path).suffix in _READ_SUFFIXES:
            raise UsageError(f"cannot write {path}: a scan reads such a file, so give the output another name")
        _check(path)
    if len(set(map(_real, given))) < len(given):
        raise UsageError(f"cannot write {given[-1]}: it is named for two outputs")


def _check(path: Path) -> None:
    try:
        if path.is_dir():
            raise UsageError(f"cannot write {path}: it is a folder")
        if not _is_device(path):
            tempfile.TemporaryFile(dir=_real(path).parent).close()
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def open_report(path: Path | None) -> Iterator[TextIO]:
    """The file, or stdout. A reader that leaves early, as `head` does, is no error."""
    try:
        with suppress(BrokenPipeError), _file(path) if path else _stdout() as stream:
            yield stream
    except OSError as error:
        raise UsageError(f"cannot write {path or 'the report'}: {error}") from error


@contextmanager
def _stdout() -> Iterator[TextIO]:
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError:
        # Python flushes stdout again as it exits, and would fail again, aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@contextmanager
def _file(path: Path) -> Iterator[TextIO]:
    """A file that appears whole or not at all."""
    if _is_device(path):
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        return
    target = _real(path)
    # A file from `tempfile` would be readable by its owner alone; one in a temporary folder follows the umask.
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".agentic-guard-") as folder:
        draft = Path(folder, target.name)
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _is_device(path: Path) -> bool:
    """`/dev/null` or a named pipe must be written to, not replaced."""
    return path.exists() and not path.is_file()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
