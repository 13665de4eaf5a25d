"""`agentic-guard scan`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agentic_guard import report
from agentic_guard.cli.exits import FINDINGS, one_line_errors
from agentic_guard.cli.output import check_writable, open_report
from agentic_guard.cli.progress import progress_line
from agentic_guard.ir import Severity
from agentic_guard.report import Format


class Threshold(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    INFO = "info"
    NONE = "none"

    def reached_by(self, severity: Severity) -> bool:
        return self is not Threshold.NONE and severity.rank >= Severity(self).rank


def scan(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH", help="Files and folders to scan.  [default: .]")
    ] = None,
    form: Annotated[
        Format, typer.Option("--format", "-f", case_sensitive=False, help="The kind of report.")
    ] = Format.PRETTY,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report here, not to stdout.")
    ] = None,
    fail_on: Annotated[
        Threshold, typer.Option(case_sensitive=False, help="Exit 1 on a finding of this severity or worse.")
    ] = Threshold.HIGH,
    include_tests: Annotated[bool, typer.Option(help="Scan test folders and test files too.")] = False,
) -> None:
    """Scan Python files and notebooks, without running them.

    Exits 0 under the threshold, 1 at or above it, and 2 if the scan could not be done.
    """
    with one_line_errors():
        if output:
            check_writable(output)
        from agentic_guard.pipeline import run

        with progress_line() as progress:
            result = run(paths or [Path()], include_tests=include_tests, progress=progress)
        with open_report(output) as stream:
            report.write(result, form, stream, saved=output is not None)
    if any(fail_on.reached_by(finding.severity) for finding in result.findings):
        raise typer.Exit(FINDINGS)
