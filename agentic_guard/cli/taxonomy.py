"""`agentic-guard taxonomy`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from agentic_guard.cli import options
from agentic_guard.cli.exits import FINDINGS, one_line_errors
from agentic_guard.cli.output import open_report
from agentic_guard.report.escape import visible
from agentic_guard.resources import shipped

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Check and query what tools and calls can do.")


@app.command()
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Taxonomy files.  [default: the built-in one and the project's]"),
    ] = None,
    config: options.Config = None,
) -> None:
    """Find invalid, duplicate and shadowed rows, and try each row's examples.

    Exits 0 if all is well, 1 on a problem, and 2 if a file cannot be read.
    """
    with one_line_errors():
        from agentic_guard.settings.loading import load
        from agentic_guard.taxonomy import checking
        from agentic_guard.taxonomy.entries import Place

        results = checking.check(files or [shipped("taxonomy.yaml"), *load([Path()], config=config).taxonomy])
        lines = []
        for path, problems, rows, examples in results:
            lines += [f"{place}: {message}" for place, message in problems]
            sound = f"{_counted(rows, 'row')}, {_counted(examples, 'example')}, no problems"
            lines.append(f"Checked {Place(path)}: {_counted(len(problems), 'problem') if problems else sound}.")
        _print(lines)
    if any(each.problems for each in results):
        raise typer.Exit(FINDINGS)


@app.command()
def match(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A tool's name, a dotted name or an MCP server.")],
    taxonomy: options.Taxonomy = None,
    config: options.Config = None,
    no_config: options.NoConfig = False,
) -> None:
    """Show what a name is classed as, and why."""
    with one_line_errors():
        from agentic_guard.settings.loading import load
        from agentic_guard.taxonomy.matching import answers

        settings = load([Path()], config=config, no_config=no_config, taxonomy=taxonomy)
        lines = []
        for answer in answers(name, settings.taxonomy):
            lines.append(f"As {answer.subject}: {answer.classed}")
            lines += [f"  {label:<9}{text}" for label, text in answer.details]
        _print(lines)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a taxonomy file, for editors."""
    with one_line_errors(), open_report(None) as stream:
        stream.write(shipped("taxonomy.schema.json").read_text(encoding="utf-8"))


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _print(lines: Iterable[str]) -> None:
    with open_report(None) as stream:
        stream.writelines(f"{visible(line, stream.encoding)}\n" for line in lines)
