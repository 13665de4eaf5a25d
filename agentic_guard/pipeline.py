"""Joins the stages: files, groups, IR, findings."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from agentic_guard import frameworks, ignores, taxonomy
from agentic_guard.baseline import Baseline
from agentic_guard.merge import merge
from agentic_guard.results import AcceptedGap, ScanResult
from agentic_guard.settings import Settings
from agentic_guard.settings.loading import load
from agentic_guard.sources import Discovery, discover, plan
from agentic_guard.sources.excludes import Excludes
from agentic_guard.sources.files import UNSAVED
from agentic_guard.workers import Outcome, Task, Worker, perform, tuned

Progress = Callable[[int, int], None]
StrPath = str | os.PathLike[str]
Memo = dict[Hashable, Outcome]
"""Lets runs with the same targets, settings and saved files repeat only what unsaved contents can change."""

_PARSING_SHARE = 8
"""Interpreting a file takes about this many times as long as checking its syntax."""


def scan(
    paths: StrPath | Iterable[StrPath] = ".",
    *,
    include_tests: bool = False,
    config: StrPath | None = None,
    no_config: bool = False,
) -> ScanResult:
    """Scan files and folders, as `agentic-guard scan` does with the flags of these names.

    Raises `UsageError` for a path that cannot be scanned, or a bad config, taxonomy or baseline.
    """
    targets = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    named = None if config is None else Path(config)
    return run(targets, load(targets, config=named, no_config=no_config, include_tests=include_tests))


@tuned()
def run(
    paths: Sequence[Path],
    settings: Settings,
    *,
    jobs: int = 1,
    progress: Progress | None = None,
    memo: Memo | None = None,
) -> ScanResult:
    """Analyse the code, then set aside what the project accepts: by an exclude, a comment, then the baseline."""
    known = taxonomy.load(settings.taxonomy)
    baseline = Baseline.read(settings.baseline, paths, settings.rules_off) if settings.baseline else None
    excludes = Excludes(settings.exclude)
    found = discover(paths, include_tests=settings.include_tests, excluded=excludes.match, trusted=settings.trusted)
    outcomes = _analyse(found, known, jobs if UNSAVED.get() is None else 1, progress, {} if memo is None else memo)
    files = list(map(found.project.display, found.files))
    agents = [agent for each in outcomes for agent in each.agents]
    findings = (one for each in outcomes for one in each.findings if one.rule_id not in settings.rules_off)
    diagnostics = [gap for each in outcomes for gap in each.diagnostics]
    result = _without_excluded_gaps(merge(found.root, files, agents, findings, diagnostics), excludes)
    if settings.ignore_comments:
        result = ignores.apply(result, agents, files, settings.rules_off)
    if baseline:
        result = baseline.apply(result)
    shown = tuple(filter(settings.shows, result.findings))
    return replace(result, findings=shown, findings_hidden=len(result.findings) - len(shown))


def _analyse(
    found: Discovery, known: taxonomy.Taxonomy, jobs: int, progress: Progress | None, memo: Memo
) -> list[Outcome]:
    """The outcomes come in one order, however many processes there are."""
    project = found.project
    layout = plan(project, found.files, frameworks.PACKAGES)
    servers = [path for path, names in layout.imports.items() if frameworks.serves_mcp(names)]
    tasks = [Task(group.entries, group.size, is_group=True) for group in layout.groups]
    tasks += [Task((path,), size // _PARSING_SHARE, is_group=False) for path, size in layout.others.items()]
    keys = _memo_keys(tasks)
    due = [task for task in tasks if keys[task] not in memo]
    done = len(found.files) - sum(len(task.files) for task in due)
    with closing(perform(Worker(project, known, servers), due, jobs)) as finished:
        for task, outcome in finished:
            memo[keys[task]] = outcome
            done += len(task.files)
            if progress:
                progress(done, len(found.files))
    gaps = Outcome(diagnostics=[*found.diagnostics, *frameworks.unmodelled(project, layout.imports)])
    return [gaps, *(memo[keys[task]] for task in tasks)]


def _memo_keys(tasks: Sequence[Task]) -> dict[Task, Hashable]:
    """A file that is in no group may be imported by any."""
    unsaved = UNSAVED.get() or {}
    loose = unsaved.keys() - {path for task in tasks if task.is_group for path in task.files}
    shared = frozenset((path, unsaved[path]) for path in loose)
    return {task: (task, task.is_group and shared, *map(unsaved.get, task.files)) for task in tasks}


def _without_excluded_gaps(result: ScanResult, excludes: Excludes) -> ScanResult:
    """An excluded file is still read where scanned code imports it, so it can have gaps."""
    is_excluded = {each: excludes.match(Path(each.file).absolute(), False) for each in result.diagnostics}
    return replace(
        result,
        diagnostics=tuple(each for each in result.diagnostics if not is_excluded[each]),
        accepted_gaps=tuple(AcceptedGap(each, "exclude") for each in result.diagnostics if is_excluded[each]),
    )
