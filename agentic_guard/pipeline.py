"""Joins the stages: files, groups, IR, findings."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from agentic_guard import frameworks, ignores, rules, taxonomy
from agentic_guard.baseline import Baseline
from agentic_guard.ir import Diagnostic, System
from agentic_guard.merge import merge
from agentic_guard.results import AcceptedGap, ScanResult
from agentic_guard.settings import Settings
from agentic_guard.settings.loading import load
from agentic_guard.sources import Discovery, Group, Project, discover, plan
from agentic_guard.sources.excludes import Excludes

Progress = Callable[[int, int], None]
StrPath = str | os.PathLike[str]

_RECURSION_LIMIT = 6_000
"""The interpreter recurses about a hundred frames for each call that it follows."""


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


def run(paths: Sequence[Path], settings: Settings, *, progress: Progress | None = None) -> ScanResult:
    """Analyse the code, then set aside what the project accepts: by an exclude, a comment, then the baseline."""
    known = taxonomy.load(settings.taxonomy)
    baseline = Baseline.read(settings.baseline, paths, settings.rules_off) if settings.baseline else None
    excludes = Excludes(settings.exclude)
    found = discover(paths, include_tests=settings.include_tests, excluded=excludes.match, trusted=settings.trusted)
    systems, diagnostics = _analyse(found, known, progress)
    files = list(map(Project(found.root).display, found.files))
    agents = [agent for system in systems for agent in system.agents]
    findings = (each for system in systems for each in rules.check(system) if each.rule_id not in settings.rules_off)
    result = _without_excluded_gaps(merge(found.root, files, agents, findings, diagnostics), excludes)
    if settings.ignore_comments:
        result = ignores.apply(result, agents, files, settings.rules_off)
    if baseline:
        result = baseline.apply(result)
    shown = tuple(filter(settings.shows, result.findings))
    return replace(result, findings=shown, findings_hidden=len(result.findings) - len(shown))


def _analyse(
    found: Discovery, known: taxonomy.Taxonomy, progress: Progress | None
) -> tuple[list[System], list[Diagnostic]]:
    layout = plan(Project(found.root), found.files, frameworks.PACKAGES)
    servers = [path for path, names in layout.imports.items() if frameworks.serves_mcp(names)]
    diagnostics = [*found.diagnostics, *frameworks.unmodelled(Project(found.root), layout.imports)]
    systems: list[System] = []
    done = 0
    with _deep_recursion():
        for group in layout.groups:
            systems.append(_read(found.root, group, known, servers))
            done += len(group.entries)
            if progress:
                progress(done, len(found.files))
    project = Project(found.root)
    for path in layout.others:
        diagnostics += project.check(path)
        done += 1
        if progress:
            progress(done, len(found.files))
    diagnostics += [each for system in systems for each in system.diagnostics]
    return systems, diagnostics


def _without_excluded_gaps(result: ScanResult, excludes: Excludes) -> ScanResult:
    """An excluded file is still read where scanned code imports it, so it can have gaps."""
    is_excluded = {each: excludes.match(Path(each.file).absolute(), False) for each in result.diagnostics}
    return replace(
        result,
        diagnostics=tuple(each for each in result.diagnostics if not is_excluded[each]),
        accepted_gaps=tuple(AcceptedGap(each, "exclude") for each in result.diagnostics if is_excluded[each]),
    )


def _read(root: Path, group: Group, known: taxonomy.Taxonomy, servers: Sequence[Path]) -> System:
    project = Project(root)
    try:
        return frameworks.read(project, group.entries, known, servers)
    except Exception as error:  # A fault of ours costs one group, and is reported.
        if os.environ.get("AGENTIC_GUARD_DEBUG"):
            raise
        message = f"not analysed, because of an internal error: {type(error).__name__}: {error}"
        return System(
            diagnostics=tuple(Diagnostic(project.display(each), message, "internal") for each in group.entries)
        )


@contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
