"""Writing edits to disk: each file whole, and none unless all are as they were read."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from agentic_guard.errors import UsageError
from agentic_guard.fix.proposal import FileEdit


def save(edits: Sequence[FileEdit]) -> None:
    """A gate may span files, so every draft is written before any file is replaced."""
    with ExitStack() as folders:
        drafts: dict[FileEdit, Path] = {}
        written: list[str] = []
        try:
            for edit in edits:
                folder = tempfile.TemporaryDirectory(dir=edit.path.parent, prefix=".agentic-guard-")
                drafts[edit] = Path(folders.enter_context(folder), edit.path.name)
                drafts[edit].write_bytes(edit.new.encode(edit.encoding))
                shutil.copymode(edit.path, drafts[edit])
            for edit in edits:
                if edit.path.read_bytes() != edit.old.encode(edit.encoding):
                    raise UsageError(f"{edit.file} has changed since it was read; nothing was written")
                if not os.access(edit.path, os.W_OK):
                    raise UsageError(f"{edit.file} is read-only; nothing was written")
            for edit in edits:
                drafts[edit].replace(edit.path)
                written.append(edit.file)
        except OSError as error:
            done = f"only {', '.join(written)}" if written else "nothing"
            raise UsageError(f"cannot write {edit.file}: {error.strerror}; {done} was written") from error
