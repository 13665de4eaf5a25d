"""Bounded reads that cannot hang, and the names that reports give to paths."""

import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from agentic_guard.errors import UsageError

MEGABYTE = 1 << 20
MAX_CODE = 2 * MEGABYTE
MAX_NOTEBOOK = 100 * MEGABYTE

UNSAVED: ContextVar[Mapping[Path, bytes] | None] = ContextVar("unsaved", default=None)

_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)


class UnreadableError(Exception):
    """A file or cell cannot be analysed. The message names the cause."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def is_notebook(path: Path) -> bool:
    return path.name.endswith(".ipynb")


@contextmanager
def reading(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Take these for the contents of files, by real path: an editor's buffers, or edits that are not written yet."""
    token = UNSAVED.set(contents)
    try:
        yield
    finally:
        UNSAVED.reset(token)


def read_bytes(path: Path, limit: int = MAX_CODE) -> bytes:
    unsaved = (UNSAVED.get() or {}).get(path)
    if unsaved is not None and len(unsaved) <= limit:
        return unsaved
    try:
        status = path.stat()
        # Checked before opening, since opening a pipe waits for a writer.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("not a regular file")
        if status.st_size > limit or unsaved is not None:
            raise UnreadableError(f"larger than the limit of {limit // MEGABYTE} MB")
        with path.open("rb", buffering=0) as stream:
            return stream.read()
    except OSError as error:
        raise UnreadableError(f"cannot be read: {error.strerror}") from error


def read_text(path: Path, limit: int = MAX_CODE) -> str:
    """A UTF-8 data file, without its byte order mark."""
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UnreadableError(f"cannot be decoded: {error}") from error


def read_setup(path: Path, limit: int = MAX_CODE) -> str:
    """A file that says how to scan. Unlike one that is scanned, it cannot be done without."""
    try:
        text = read_text(path, limit)
    except UnreadableError as error:
        hint = "; save it as UTF-8" if isinstance(error.__cause__, UnicodeDecodeError) else ""
        raise UsageError(f"{path}: {error}{hint}") from error
    if cause := left_by_git(text):
        raise UsageError(f"{path}: {cause}")
    return text


def left_by_git(text: str) -> UnreadableError | None:
    """Why text that did not parse is not the file that its author meant, if git is the cause."""
    if text.startswith("version https://git-lfs."):
        return UnreadableError("a Git LFS pointer, not the file itself; run `git lfs pull`")
    if marker := _CONFLICT.search(text):
        return UnreadableError("holds an unresolved merge conflict", text.count("\n", 0, marker.start()) + 1)
    return None


def is_within(path: str | Path, folder: str | Path) -> bool:
    """`Path.is_relative_to` for absolute, normal paths, at a fraction of its cost."""
    return f"{path}{os.sep}".startswith(str(folder).rstrip(os.sep) + os.sep)


def real_path(path: str | Path) -> Path:
    """Unlike `Path.resolve`, this raises nothing on a loop of links, in any version of Python."""
    return Path(os.path.realpath(path))


def display(path: Path, cwd: Path) -> str:
    """A name that opens from `cwd`: relative for what lies under it, else absolute."""
    if not is_within(path, cwd):
        return path.as_posix()
    return str(path)[len(str(cwd)) :].lstrip(os.sep).replace(os.sep, "/") or "."
