"""`agentic-guard inventory`."""

from pathlib import Path
from typing import Annotated

import typer

from agentic_guard.cli import options
from agentic_guard.cli.exits import one_line_errors
from agentic_guard.cli.output import check_writable, open_report, tell
from agentic_guard.cli.progress import progress_line
from agentic_guard.report.inventory import Format, write


def inventory(
    paths: options.Paths = None,
    form: Annotated[
        Format, typer.Option("--format", "-f", case_sensitive=False, help="The kind of inventory.")
    ] = Format.TABLE,
    output: options.Output = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = False,
    taxonomy: options.Taxonomy = None,
    config: options.Config = None,
    no_config: options.NoConfig = False,
) -> None:
    """List each agent with its tools, prompt, gates, links and defences.

    Exits 0 whatever it finds, and 2 if the scan could not be done.
    """
    with one_line_errors():
        from agentic_guard.pipeline import run
        from agentic_guard.settings import Settings
        from agentic_guard.settings.loading import load

        targets = paths or [Path()]
        given = load(
            targets, config=config, no_config=no_config, exclude=exclude, taxonomy=taxonomy, include_tests=include_tests
        )
        # Accepting or hiding a risk changes no wiring, so only what is read and how it is classed apply here.
        settings = Settings(
            exclude=given.exclude,
            taxonomy=given.taxonomy,
            include_tests=given.include_tests,
            trusted=given.trusted,
            ignore_comments=False,
        )
        check_writable(output, inputs=(config, given.baseline, *given.taxonomy))
        with progress_line() as progress:
            result = run(targets, settings, progress=progress)
        with open_report(output) as stream:
            if warning := write(result, form, stream, saved=output is not None):
                tell(warning)
