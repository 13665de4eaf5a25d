"""The edit that adds an ignore comment."""

from dataclasses import dataclass

from lsprotocol import types

from agentic_guard.lsp.buffers import Buffer
from agentic_guard.lsp.text import line_end, lines_of
from agentic_guard.sources.lexing import comment_starts, skip_indent


@dataclass(frozen=True, slots=True)
class Ignore:
    title: str
    name: str
    """A rule's id, or `gap`."""
    buffer: Buffer
    line: int
    """The line to cover, counted from 0."""

    def edit(self) -> types.TextEdit:
        """On a line of its own, where no formatter moves it and no other comment is in the way."""
        lines = lines_of(self.buffer.text)
        bare = [line.rstrip("\r\n") for line in lines]
        number = next((each for each in range(self.line, 0, -1) if _takes_comment(bare[:each])), 0)
        indent = bare[number][: skip_indent(bare[number], 0)]
        start = types.Position(number, 0)
        comment = f"{indent}# agentic-guard: ignore[{self.name}]{line_end(lines)}"
        return types.TextEdit(types.Range(start, start), comment)


def _takes_comment(above: list[str]) -> bool:
    """Not inside a string, where it would join the prompt, nor after a backslash."""
    text = "\n".join([*above, "#"])
    return not above[-1].endswith("\\") and len(text) - 1 in comment_starts(text)
