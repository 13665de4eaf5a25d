"""Edits as a patch that `git apply` and `patch -p1` take, and its lines as they may be shown."""

import os
import re
from collections.abc import Iterator, Sequence
from difflib import unified_diff
from pathlib import Path

from agentic_guard.fix.describing import defused
from agentic_guard.fix.proposal import FileEdit
from agentic_guard.report.escape import visible
from agentic_guard.sources.files import is_within, real_path

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
# What a terminal or a CI runner would obey: controls, marks that reorder text, and log commands.
_ACTIVE = re.compile(r"[\0-\x08\x0b\r-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|##(?:vso)?\[|^\s*::", re.IGNORECASE)


def base(edits: Sequence[FileEdit], root: Path) -> Path:
    """The folder in which the patch applies. Neither program takes a path that leads out of it."""
    here = real_path(".")
    return here if all(is_within(each.path, here) for each in edits) else root


def diff(edit: FileEdit, folder: Path) -> Iterator[bytes]:
    """In the file's own encoding, with its own line ends."""
    old, new = (_LINE.findall(text.encode(edit.encoding).decode("latin-1")) for text in (edit.old, edit.new))
    name = edit.path.relative_to(folder).as_posix()
    for line in unified_diff(old, new, _header(f"a/{name}"), _header(f"b/{name}")):
        yield (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n").encode("latin-1")


def _header(name: str) -> str:
    """A file's name as git writes it."""
    raw = os.fsencode(name).decode("latin-1")
    if name.isprintable() and '"' not in name:
        return f"{raw}\t" if " " in name else raw
    return '"' + re.sub(r"[^\w./-]", lambda match: f"\\{ord(match[0]):03o}", raw, flags=re.ASCII) + '"'


def is_inert(line: bytes) -> bool:
    return not _ACTIVE.search(_text(line))


def shown(line: bytes, encoding: str) -> str:
    """Without its end, and with an escape for all that a reader could not see."""
    return defused("\t".join(visible(each, encoding) for each in _text(line).split("\t")))


def _text(line: bytes) -> str:
    return line.decode(errors="backslashreplace").removesuffix("\n").removesuffix("\r")
