"""A page of the docs on a terminal."""

from typing import TextIO

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, TableElement
from rich.table import Table
from rich.theme import Theme

_WIDEST = 100


class _WholeTable(TableElement):
    """Folds a long word, such as the code of a fix, where rich would cut it short."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            for column in table.columns if isinstance(table, Table) else ():
                column.overflow = "fold"
            yield table


class _Page(Markdown):
    elements = Markdown.elements | {"table_open": _WholeTable}


def render(page: str, stream: TextIO) -> None:
    # The terminal's own colours suit a light background and a dark one.
    console = Console(file=stream, theme=Theme({"markdown.code": "cyan"}))
    console.print(_Page(page, code_theme="ansi_dark"), width=min(console.width, _WIDEST))
