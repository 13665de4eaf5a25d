"""When each folder is scanned, and what is known of it meanwhile. All of it runs on the protocol's loop."""

import asyncio
import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar

from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from agentic_guard.errors import UsageError
from agentic_guard.lsp.buffers import Buffers, open_in
from agentic_guard.lsp.marks import Mark, unscanned
from agentic_guard.lsp.publishing import Publisher
from agentic_guard.lsp.scanning import Job, Scanner
from agentic_guard.sources.files import is_within, real_path
from agentic_guard.sources.ignores import git_root

T = TypeVar("T")

PAUSE = 0.3
"""Seconds without a change before a scan starts."""


@dataclass(slots=True)
class Scope:
    """A workspace folder, or an open file that is in none."""

    target: Path
    reach: Path
    """Its imports may lead to any file under this folder."""
    marks: list[Mark] = field(default_factory=list)
    is_stale: bool = True
    needs_whole: bool = True
    error: str = ""


class Schedule:
    def __init__(self, server: LanguageServer, publisher: Publisher) -> None:
        self.buffers: Buffers = {}
        self._server = server
        self._publisher = publisher
        self._folders: dict[Path, Path] = {}
        self._scopes: dict[Path, Scope] = {}
        self._scanner = Scanner()
        self._thread = ThreadPoolExecutor(1)
        self._overtaken = Event()
        self._task: asyncio.Task[None] | None = None

    def marks(self) -> Iterator[tuple[Scope, Mark]]:
        """Where one folder holds another, the inner one's config decides about its files."""
        for scope in self._scopes.values():
            inner = [each for each in self._scopes if each != scope.target and is_within(each, scope.target)]
            yield from ((scope, mark) for mark in scope.marks if not any(is_within(mark.holder, it) for it in inner))

    def changed(self, paths: Collection[Path] = (), *, whole: bool = False) -> None:
        """Take in the editor's state. `whole` is for a change that may reach beyond the open files."""
        self.buffers = open_in(self._server.workspace)
        self._find_scopes()
        for scope in self._scopes.values():
            # A config may stand above the folder that it is for.
            if any(is_within(path, scope.reach) or is_within(scope.target, path.parent) for path in paths):
                scope.is_stale = True
                scope.needs_whole |= whole
        self._restart()

    async def run_first(self, scope: Scope, work: Callable[[Scanner, Job], T]) -> T:
        """Put work that the user waits for ahead of the scans. Raises OvertakenError if the code changes meanwhile."""
        self._restart()
        return await self._run(scope, work)

    def stop(self) -> None:
        self._overtaken.set()
        if self._task and not self._task.done():
            self._task.cancel()

    def _find_scopes(self) -> None:
        workspace = self._server.workspace
        names = [to_fs_path(each.uri) for each in workspace.folders.values()]
        self._folders = {real_path(name): Path(name).absolute() for name in names if name}
        loose = [path for path in self.buffers if not any(is_within(path, each) for each in self._folders)]
        known, self._scopes = self._scopes, {}
        for target in (*self._folders, *filter(os.path.isfile, loose)):
            folder = target if target in self._folders else target.parent
            self._scopes[target] = known.get(target) or Scope(target, git_root(folder) or folder)

    def _restart(self) -> None:
        self.stop()
        self._overtaken = Event()
        self._task = asyncio.ensure_future(self._catch_up())

    async def _catch_up(self) -> None:
        """A change cancels this task, so no result of an older text is ever stored."""
        await asyncio.sleep(PAUSE)
        for scope in [each for each in self._scopes.values() if each.is_stale]:
            touched = {mark.holder for mark in scope.marks if not mark.touches.isdisjoint(self.buffers)}
            await self._scan(scope, touched | self.buffers.keys())
        self._publish()
        for scope in [each for each in self._scopes.values() if each.needs_whole]:
            await self._scan(scope, None)
            self._publish()

    async def _scan(self, scope: Scope, near: Collection[Path] | None) -> None:
        try:
            outcome = await self._run(scope, partial(Scanner.scan, near=near))
        except Exception as error:  # The server outlives a bad config, and a fault of ours.
            cause = explained(error)
            if cause != scope.error:
                self._publisher.error(f"{scope.target.name} is not scanned: {cause}")
            scope.marks, scope.is_stale, scope.needs_whole, scope.error = [], False, False, cause
            return
        if outcome.covered is None:
            scope.marks, scope.needs_whole = outcome.marks, False
        else:
            scope.marks = [each for each in scope.marks if each.holder not in outcome.covered] + outcome.marks
            scope.needs_whole |= bool(scope.error)
        scope.is_stale, scope.error = False, ""

    async def _run(self, scope: Scope, work: Callable[[Scanner, Job], T]) -> T:
        job = Job(scope.target, self.buffers, self._folders, self._server.workspace.position_codec, self._overtaken)
        result = await asyncio.wrap_future(self._thread.submit(work, self._scanner, job))
        job.check()
        return result

    def _publish(self) -> None:
        self._publisher.show([*(mark for _, mark in self.marks()), *self._unscanned()], self.buffers)

    def _unscanned(self) -> Iterator[Mark]:
        for path, cells in self.buffers.items():
            around = [scope for target, scope in self._scopes.items() if is_within(path, target)]
            if around and os.path.isfile(path):  # noqa: PTH113 (it never raises)
                cause = max(around, key=lambda scope: scope.target).error
            else:
                cause = "save this file once, so that a scan finds it"
            if cause and cells:
                yield unscanned(path, cells[0], cause)


def explained(error: Exception) -> str:
    return str(error) if isinstance(error, UsageError) else f"internal error: {type(error).__name__}: {error}"
