"""`agentic-guard scan`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from agentic_guard import report
from agentic_guard.cli import options
from agentic_guard.cli.exits import FINDINGS, INCOMPLETE, one_line_errors
from agentic_guard.cli.output import check_writable, open_report, tell
from agentic_guard.cli.progress import progress_line
from agentic_guard.report import Format
from agentic_guard.report.summary import closing_line, counted, why_incomplete


def scan(
    paths: options.Paths = None,
    form: Annotated[
        Format, typer.Option("--format", "-f", case_sensitive=False, help="The kind of report.")
    ] = Format.PRETTY,
    output: options.Output = None,
    fail_on: options.FailOn = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit 3 if something was not analysed, or no agent or server was found.")
    ] = False,
    select: options.Select = None,
    ignore: options.Ignore = None,
    min_severity: options.MinSeverity = None,
    min_confidence: options.MinConfidence = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = False,
    taxonomy: options.Taxonomy = None,
    baseline: options.Baseline = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Accept all that this scan reports, in a baseline. Exits 0.")
    ] = None,
    config: options.Config = None,
    no_config: options.NoConfig = False,
    jobs: options.Jobs = None,
) -> None:
    """Scan Python files and notebooks, without running them.

    Exits 0 under the threshold, 1 at or above it, 2 if the scan could not be done, and 3 if --strict finds a gap.
    """
    with one_line_errors():
        from agentic_guard.baseline import Baseline
        from agentic_guard.pipeline import run
        from agentic_guard.settings.loading import load

        targets = paths or [Path()]
        settings = load(
            targets,
            config=config,
            no_config=no_config,
            exclude=exclude,
            select=select,
            ignore=ignore,
            fail_on=fail_on,
            min_severity=min_severity,
            min_confidence=min_confidence,
            taxonomy=taxonomy,
            baseline=baseline,
            include_tests=include_tests,
        )
        check_writable(output, write_baseline)
        check_writable(output, inputs=(config, settings.baseline, *settings.taxonomy))
        previous = None
        if write_baseline:
            previous = Baseline.to_replace(write_baseline, targets, settings.rules_off)
            settings = replace(settings, baseline=None)
        with progress_line() as progress:
            result = run(targets, settings, jobs=options.processes(jobs), progress=progress)
        with open_report(output) as stream:
            report.write(result, form, stream, saved=output is not None)
        if output:
            tell(closing_line(result))
            tell(f"The report is in {output}.")
        if previous:
            with open_report(write_baseline) as stream:
                stream.write(previous.updated(result))
            accepted = f"{counted(len(result.findings), 'finding')} and {counted(len(result.diagnostics), 'gap')}"
            tell(f"The baseline {write_baseline} accepts {accepted} of this scan.")
            return
    if any(settings.fail_on.reached_by(finding.severity) for finding in result.findings):
        raise typer.Exit(FINDINGS)
    if strict and not result.complete:
        tell(f"Failed by --strict: {why_incomplete(result)}.")
        raise typer.Exit(INCOMPLETE)
