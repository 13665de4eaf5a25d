"""The work of the one thread that scans."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from pygls.workspace import PositionCodec

from agentic_guard import frameworks, pipeline
from agentic_guard.errors import UsageError
from agentic_guard.lsp.buffers import Buffers
from agentic_guard.lsp.marks import Mark, half_typed, marks
from agentic_guard.lsp.view import View
from agentic_guard.results import ScanResult
from agentic_guard.settings import Settings
from agentic_guard.settings.loading import load
from agentic_guard.sources import Project, discover, plan
from agentic_guard.sources.excludes import Excludes
from agentic_guard.sources.files import UNSAVED, display, is_within, reading, real_path

LARGE = 200
"""With more files than this, typing does not rescan them all."""


class OvertakenError(Exception):
    """Something changed during the scan, so that its result would be stale."""


@dataclass(frozen=True, slots=True)
class Job:
    target: Path
    """A workspace folder, or an open file that is in none."""
    buffers: Buffers
    folders: Mapping[Path, Path]
    codec: PositionCodec
    overtaken: Event

    def check(self, *_progress: int) -> None:
        if self.overtaken.is_set():
            raise OvertakenError

    def run(self, targets: Sequence[Path], settings: Settings) -> ScanResult:
        unsaved, cwd = UNSAVED.get() or {}, real_path(".")
        # Ignore comments are read by the name that a report gives to their file.
        with reading({**unsaved, **{Path(display(path, cwd)): data for path, data in unsaved.items()}}):
            return pipeline.run(targets, settings, progress=self.check)


@dataclass(frozen=True, slots=True)
class Outcome:
    marks: list[Mark]
    covered: frozenset[Path] | None
    """The files that were scanned, if not all were."""


class Scanner:
    def __init__(self) -> None:
        self._last_good: dict[str, str] = {}

    @contextmanager
    def entered(self, job: Job) -> Iterator[tuple[View, Settings]]:
        """As if the buffers were saved and the command run in that folder. No other thread uses relative paths."""
        job.check()
        try:
            os.chdir(job.target if job.target.is_dir() else job.target.parent)
        except OSError as error:
            raise UsageError(f"cannot open {job.target}: {error.strerror}") from error
        view = View(job.buffers, self._last_good, job.folders, job.codec)
        with reading(view.contents):
            yield view, load([job.target])

    def scan(self, job: Job, near: Collection[Path] | None) -> Outcome:
        """Scan the whole target; or, if it is large, the files `near` the user's work with those joined to them."""
        with self.entered(job) as (view, settings):
            part = None if near is None else part_around(near, job.target, settings)
            job.check()
            found: list[Mark] = []
            if targets := [job.target] if part is None else sorted(part):
                found += marks(job.run(targets, settings), view)
            found += (each for each in half_typed(view) if is_within(each.holder, job.target))
            if part is None:
                return Outcome(found, None)
            # An agent outside the part may be the one that needs a comment.
            found = [each for each in found if each.diagnostic.code != "unused-ignore"]
            covered = part | job.buffers.keys()
            return Outcome([each for each in found if each.holder in covered], frozenset(covered))


def part_around(near: Collection[Path], target: Path, settings: Settings) -> frozenset[Path] | None:
    """These files with all that is interpreted together with them. None if the target is not large."""
    found = discover([target], excluded=Excludes(settings.exclude).match)
    if len(found.files) <= LARGE:
        return None
    if not (files := frozenset(found.files).intersection(near)):
        return files
    groups = plan(Project(found.root), found.files, frameworks.PACKAGES).groups
    return files.union(*(group.entries for group in groups if not files.isdisjoint(group.entries)))
