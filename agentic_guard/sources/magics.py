"""IPython's additions to Python, masked so that the code around them keeps its lines."""

import re
from dataclasses import dataclass

from agentic_guard.sources.lexing import skip_indent, statement_at

_PYTHON_BODIES = frozenset({"capture", "debug", "prun", "pypy", "python", "python3", "time", "timeit"})
_FILE_WRITERS = frozenset({"file", "writefile"})
# IPython runs these without their `%`; the last few are pasted from a shell so often that they count too.
_BARE_COMMANDS = "cat|cd|conda|cp|env|load_ext|ls|mamba|matplotlib|mkdir|mv|pip|rm|run|uv|git|pip3|python3?"

_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(?P<name>\w+|!)(?P<arguments>.*)")
_WRITTEN_PATH = re.compile(r"""(?:\s+-\S+)*\s+(?:"([^"]*)"|'([^']*)'|(\S+))""")
_FIRST_INDENT = re.compile(r"(?:[ \t]*(?:#.*)?\n)*([ \t]*)")
_REST = r"(?:.*\\\n)*.*"
_COMMAND = re.compile(
    rf"[%!?]{_REST}|[\w.*]+\?\??[ \t]*(?=\n|\Z)|(?:{_BARE_COMMANDS})[ \t]+(?!(?:and|i[fns]|not|or)\b)-*[\w.~]{_REST}"
)
_TARGET = r"[\w.,*()\[\] \t]+=[ \t]*"
_ASSIGNED = re.compile(rf"(?P<target>{_TARGET})(?:!|%(?=\w)){_REST}")
_TIMED = re.compile(rf"(?P<target>{_TARGET})?%time[ \t]+(?=[^\s#%!])(?P<block>(?=(?:async|for|if|while|with)\b))?")


@dataclass(frozen=True, slots=True)
class CellCode:
    text: str
    writes: str | None = None


def cell_code(text: str) -> CellCode | None:
    """The cell without its cell magic; None if the magic says that the rest is not Python."""
    start, path = 0, None
    while path is None and (match := _CELL_MAGIC.match(text, start)):
        start = match.end()
        if match["name"] in _FILE_WRITERS:
            written = _WRITTEN_PATH.match(match["arguments"])
            path = "".join(written.groups("")) if written else ""
            if not path.endswith(".py"):
                return None
        elif match["name"] not in _PYTHON_BODIES:
            return None
    return CellCode("\n" * text.count("\n", 0, start) + text[start:], path)


def dedent_cell(text: str) -> str:
    """IPython takes the first line's indentation off every line."""
    indent = match[1] if (match := _FIRST_INDENT.match(text)) else ""
    return "\n".join(line.removeprefix(indent) for line in text.split("\n")) if indent else text


def mask_magics(text: str) -> str:
    """Replace line magics, shell escapes and help requests, where a statement could begin."""
    pieces: list[str] = []
    position = 0
    while position < len(text):
        start = skip_indent(text, position)
        code, end = _masked(text, start)
        pieces += text[position:start], code, text[end : end + 1]
        position = end + 1
    return "".join(pieces)


def _masked(text: str, start: int) -> tuple[str, int]:
    """Python for the statement at `start`, and where that statement ends."""
    if timed := _TIMED.match(text, start):
        end = statement_at(text, timed.end()).end
        # Padding keeps the timed statement's columns, but nothing may stand before a compound statement.
        lead = "" if timed["block"] is not None else (timed["target"] or "pass;").ljust(len(timed[0]))
        return lead + text[timed.end() : end], end
    if command := _COMMAND.match(text, start):
        return "pass" + "\n" * command[0].count("\n"), command.end()
    if assigned := _ASSIGNED.match(text, start):
        target = assigned["target"]
        # In `f(a=!x)` or `f(a =%b)` the sign belongs to a call, and the line is simply wrong.
        if target.count("(") == target.count(")"):
            return f"{target}get_ipython()" + "\n" * assigned[0].count("\n"), assigned.end()
    end = statement_at(text, start).end
    return text[start:end], end
