"""`agentic-guard fix`."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from agentic_guard.cli import options
from agentic_guard.cli.exits import FINDINGS, one_line_errors
from agentic_guard.cli.output import open_report, tell
from agentic_guard.cli.progress import progress_line
from agentic_guard.report.escape import visible
from agentic_guard.report.summary import NO_AGENT, counted


def fix(
    paths: options.Paths = None,
    write: Annotated[bool, typer.Option("--write", help="Change the files, and print no diff.")] = False,
    select: options.Select = None,
    ignore: options.Ignore = None,
    min_severity: options.MinSeverity = None,
    min_confidence: options.MinConfidence = None,
    exclude: options.Exclude = None,
    include_tests: options.IncludeTests = False,
    taxonomy: options.Taxonomy = None,
    baseline: options.Baseline = None,
    config: options.Config = None,
    no_config: options.NoConfig = False,
) -> None:
    """Print a diff that puts a real gate on each exposed sink, and say what the app must then do.

    Exits 0 if no finding of the kinds that it fixes remains on disk, 1 if one does, and 2 on an error.
    """
    with one_line_errors():
        from agentic_guard.fix import describing, propose
        from agentic_guard.fix.saving import save
        from agentic_guard.pipeline import run
        from agentic_guard.settings.loading import load
        from agentic_guard.sources.excludes import Excludes

        targets = paths or [Path()]
        settings = load(
            targets,
            config=config,
            no_config=no_config,
            exclude=exclude,
            select=select,
            ignore=ignore,
            min_severity=min_severity,
            min_confidence=min_confidence,
            taxonomy=taxonomy,
            baseline=baseline,
            include_tests=include_tests,
        )
        with progress_line() as progress:
            scan = partial(run, targets, settings, progress=progress)
            result = scan()
            excludes = Excludes(settings.exclude)
            proposal = propose(result, result.findings, scan, excluded=lambda path: excludes.match(path, False))
        if write:
            save(proposal.edits)
        else:
            _print(line for edit in proposal.edits for line in describing.diff(edit))
        for line in describing.notes(proposal):
            tell(line)
        if result.diagnostics:
            tell(f"The scan has {counted(len(result.diagnostics), 'gap')}, which `agentic-guard scan` lists.")
        tell(describing.closing_line(proposal, written=write) if result.agents or result.servers else NO_AGENT)
    if proposal.left or (proposal.edits and not write):
        raise typer.Exit(FINDINGS)


def _print(lines: Iterable[bytes]) -> None:
    """A file gets the exact patch. A terminal or a pipe may be read by a person or a CI runner, so it gets escapes."""
    with open_report(None) as stream:
        is_file = stream.seekable() and not stream.isatty()
        for line in lines:
            if is_file:
                stream.buffer.write(line)
                continue
            text = line.decode(errors="backslashreplace").rstrip("\r\n")
            shown = "\t".join(visible(each, stream.encoding) for each in text.split("\t"))
            # A runner obeys `::command` after any indentation, and a line of context begins with a space.
            shown = shown.replace("::", "\\x3a:", 1) if shown.lstrip().startswith("::") else shown
            colour = {"+": "green", "-": "red", "@": "cyan"}.get(shown[:1])
            typer.secho(shown + "\r" * line.endswith(b"\r\n"), stream, fg=colour)
