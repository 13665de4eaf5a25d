"""A file's imports, read from its bytes without parsing. An import inside a string counts too, which is safe."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agentic_guard.sources.files import UnreadableError, is_notebook, read_bytes
from agentic_guard.sources.notebooks import code_cells

# It starts with a literal, which the regex engine finds far faster than the start of a statement.
_KEYWORD = re.compile(
    rb"""import(?:\b[ \t]*(?:\((?P<enclosed>[^()#]*(?:#.*[^()#]*)*)|(?P<listed>[\w\x80-\xff.,* \t]+))"""
    rb"""|(?:_module|__)\(\s*(?:name\s*=\s*)?["'](?P<dynamic>[\w\x80-\xff.-]+)["'])"""
)
_HEAD = re.compile(rb"(?:.*[;:]|\xef\xbb\xbf|%time)?\s*(?:from\b[ \t]*(?P<module>[\w\x80-\xff.][\w\x80-\xff. \t]*))?")
_COMMENT = re.compile(rb"#.*")
# A backslash that ends a comment joins nothing, so a line that begins an import is left on its own.
_CONTINUATION = re.compile(rb"\\\n(?!from |import )")
_MAX_HEAD = 400


class Import(NamedTuple):
    module: str
    level: int
    names: tuple[str, ...]
    """What follows `from module import`. Any of them may be a submodule."""


def code_bytes(path: Path) -> bytes:
    """A script's bytes or a notebook's code, with `\\n` line ends. Empty if unreadable, which loading reports."""
    try:
        if is_notebook(path):
            return "\n".join(filter(None, code_cells(path))).encode(errors="replace")
        code = read_bytes(path)
    except UnreadableError:
        return b""
    return code.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in code else code


def imports_in(code: bytes) -> Iterator[Import]:
    code = _CONTINUATION.sub(b" ", code)
    for match in _KEYWORD.finditer(code):
        if match["dynamic"]:
            yield _import(match["dynamic"], ())
            continue
        earliest = max(0, match.start() - _MAX_HEAD)
        line_start = code.rfind(b"\n", earliest, match.start()) + 1 or earliest
        if head := _HEAD.fullmatch(code, line_start, match.start()):
            names = _names(match["listed"] or _COMMENT.sub(b"", match["enclosed"]))
            if head["module"]:
                yield _import(b"".join(head["module"].split()), names)
            else:
                yield from (Import(name, 0, ()) for name in names)


def _names(listed: bytes) -> tuple[str, ...]:
    return tuple(words[0] for each in listed.decode(errors="replace").split(",") if (words := each.split()))


def _import(dotted: bytes, names: tuple[str, ...]) -> Import:
    module = dotted.lstrip(b".")
    return Import(module.decode(errors="replace"), len(dotted) - len(module), names)
