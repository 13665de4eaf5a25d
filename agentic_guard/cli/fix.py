"""`agentic-guard fix`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agentic_guard.cli import options
from agentic_guard.cli.exits import FINDINGS, one_line_errors
from agentic_guard.cli.output import open_report, tell
from agentic_guard.cli.progress import progress_line
from agentic_guard.report.summary import NO_AGENT, counted

if TYPE_CHECKING:
    from agentic_guard.fix import FileEdit

_COLOURS = {b"+": "green", b"-": "red", b"@": "cyan"}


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
    jobs: options.Jobs = None,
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
            scan = partial(run, targets, settings, jobs=options.processes(jobs), progress=progress, memo={})
            result = scan()
            excludes = Excludes(settings.exclude)
            proposal = propose(result, result.findings, scan, excluded=lambda path: excludes.match(path, False))
        if write:
            save(proposal.edits)
        else:
            _print(proposal.edits, result.root)
        for line in describing.notes(proposal):
            tell(line)
        if result.diagnostics:
            tell(f"The scan has {counted(len(result.diagnostics), 'gap')}, which `agentic-guard scan` lists.")
        tell(describing.closing_line(proposal, written=write) if result.agents or result.servers else NO_AGENT)
    if proposal.left or (proposal.edits and not write):
        raise typer.Exit(FINDINGS)


def _print(edits: Sequence["FileEdit"], root: Path) -> None:
    """A file gets the exact patch, and a terminal escapes. A pipe may lead to `git apply`, or to a CI runner's log."""
    from agentic_guard.fix import patches
    from agentic_guard.report.console import console_for

    folder = patches.base(edits, root)
    lines = [line for edit in edits for line in patches.diff(edit, folder)]
    with open_report(None) as stream:
        if stream.isatty():
            console = console_for(stream, saved=False)
            for line in lines:
                console.out(patches.shown(line, stream.encoding), style=_COLOURS.get(line[:1]))
        else:
            active = set() if stream.seekable() else {each for each in lines if not patches.is_inert(each)}
            escaped = {each: f"{patches.shown(each, 'utf-8')}\n".encode() for each in active}
            stream.buffer.write(b"".join(escaped.get(each, each) for each in lines))
            if escaped:
                tell("Control text in this diff is escaped, so it will not apply. Redirect it to a file, or --write.")
    if not folder.samefile("."):
        tell(f"The diff applies in {folder}.")
