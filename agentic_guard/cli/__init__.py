"""The command line. Commands import what they need, so that `--help` and `--version` answer at once."""

import gc
from typing import Annotated

import typer

from agentic_guard import __version__
from agentic_guard.cli import explain, fix, inventory, lsp, scan, taxonomy

# Without a markup mode typer prints plain help and errors, and does not load rich.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(scan.scan)
app.command()(fix.fix)
app.command()(inventory.inventory)
app.command()(explain.explain)
app.command()(lsp.lsp)
app.add_typer(taxonomy.app, name="taxonomy")


@app.command()
def version() -> None:
    """Print the version."""
    typer.echo(f"agentic-guard {__version__}")


def _version_option(given: bool) -> None:
    if given:
        version()
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_version_option, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find prompt-injection risks in LLM agent code."""


def main() -> None:
    # Imports make many objects and no garbage, and what is left at the end dies with the process.
    gc.set_threshold(100_000)
    try:
        app(prog_name="agentic-guard")
    finally:
        gc.freeze()
