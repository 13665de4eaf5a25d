"""The inside of a panel. All text passes through here, and is escaped before it is measured."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.console import Console
from rich.panel import Panel
from rich.segment import Segment, SegmentLines
from rich.style import Style
from rich.text import Text

from agentic_guard.ir import Location
from agentic_guard.report.escape import visible

_FRAME = len("|  |")
_CUT = "..."
_WORD = re.compile(r"\S+ *")


class Sheet:
    """Lines of segments. Rich's tables would do the same, several times slower."""

    def __init__(self, console: Console) -> None:
        self._encoding = console.encoding
        self._width = console.width - _FRAME
        self._lines: list[list[Segment]] = []

    def panel(self, title: str, colour: str) -> Panel:
        heading = Text(visible(title, self._encoding), style="bold")
        return Panel(SegmentLines(self._lines, new_lines=True), title=heading, title_align="left", border_style=colour)

    def gap(self) -> None:
        self._lines.append([])

    def paragraph(
        self, text: str, *, style: str = "none", indent: int = 0, label: str = "", label_style: str = "bold"
    ) -> None:
        """Wrapped text, with the label in its indent and code in backticks picked out."""
        plain, code = Style.parse(style), Style.parse(f"{style} cyan" if style != "none" else "cyan")
        in_code = False
        for line in _wrapped(visible(text, self._encoding), self._width - indent):
            segments = [Segment(label.ljust(indent), Style.parse(label_style) if label else None)]
            for index, piece in enumerate(line.split("`")):
                if index:
                    segments.append(Segment("`", code))
                    in_code = not in_code
                segments.append(Segment(piece, code if in_code else plain))
            self._lines.append(segments)
            label = ""

    def margin_note(self, text: str) -> None:
        """Dim text at the right edge: beside the last line where it fits, else below it."""
        for line in _wrapped(visible(text, self._encoding), self._width):
            if Segment.get_line_length(self._lines[-1]) + cell_len(line) + 2 > self._width:
                self.gap()
            room = self._width - Segment.get_line_length(self._lines[-1]) - cell_len(line)
            self._lines[-1] += Segment(" " * room), Segment(line, Style.parse("dim"))

    def code(self, location: Location, colour: str) -> None:
        """The line of code, cut to fit around the place, with the place underlined."""
        line = location.code.replace("\t", " ").rstrip()
        if not line:
            return
        width = self._width - 2
        start, end = location.column, location.end_column or len(line)
        first = min(len(line) - len(line.lstrip()), start)
        cut = ""
        if self._cells(line[first:start]) > width // 2 and self._cells(line[first:]) > width:
            first, cut = max(first, start - width // 8), _CUT
        shown = cut + visible(line[first : first + width + 1], self._encoding)
        if cell_len(shown) > width:
            shown = set_cell_size(shown, width - len(_CUT)) + _CUT
        offset = len(cut) + self._cells(line[first:start])
        length = max(1, min(self._cells(line[start:end]), cell_len(shown) - offset))
        self._lines.append([Segment(f"  {shown}")])
        self._lines.append([Segment(" " * (2 + offset)), Segment("^" * length, Style.parse(colour))])

    def _cells(self, text: str) -> int:
        return cell_len(visible(text, self._encoding))


def _wrapped(text: str, width: int) -> Iterator[str]:
    """Lines of at most `width` screen cells. `textwrap` counts characters, and a CJK character takes two cells."""
    line = ""
    for word in _WORD.findall(text):
        if cell_len(line + word.rstrip()) <= width:
            line += word
            continue
        if line:
            yield line.rstrip()
        *whole, line = chop_cells(word.rstrip(), width)
        yield from whole
        line += " "
    yield line.rstrip()
