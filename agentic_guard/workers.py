"""Doing a scan's tasks, in this process or in a pool. A task is a connected group, or files that need only parse."""

import gc
import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from agentic_guard import frameworks, rules
from agentic_guard.ir import Agent, Diagnostic
from agentic_guard.results import Finding
from agentic_guard.sources import Project
from agentic_guard.taxonomy import Taxonomy

_RECURSION_LIMIT = 6_000
"""The interpreter recurses about a hundred frames for each call that it follows."""
_POOL_BYTES = 400_000
"""Less code than this is done sooner than a pool starts."""
_BATCH_BYTES = 150_000


class Task(NamedTuple):
    files: tuple[Path, ...]
    size: int
    is_group: bool


class Outcome(NamedTuple):
    agents: Sequence[Agent] = ()
    findings: Sequence[Finding] = ()
    diagnostics: Sequence[Diagnostic] = ()


@dataclass(slots=True)
class Worker:
    project: Project
    taxonomy: Taxonomy
    servers: Sequence[Path]

    def do(self, task: Task) -> Outcome:
        try:
            if not task.is_group:
                return Outcome(diagnostics=[each for path in task.files for each in self.project.check(path)])
            system = frameworks.read(self.project, task.files, self.taxonomy, self.servers)
            return Outcome(system.agents, list(rules.check(system)), system.diagnostics)
        except Exception as error:  # A fault of ours costs one group, and is reported.
            if os.environ.get("AGENTIC_GUARD_DEBUG"):
                raise
            return self.failed(task, f"an internal error: {type(error).__name__}: {error!s:.200}")
        finally:
            self.project.forget()
            gc.collect(0)

    def failed(self, task: Task, cause: str) -> Outcome:
        files = map(self.project.display, task.files)
        return Outcome(
            diagnostics=[Diagnostic(file, f"not analysed, because of {cause}", "internal") for file in files]
        )


def perform(worker: Worker, tasks: Sequence[Task], jobs: int) -> Generator[tuple[Task, Outcome], None, None]:
    """Each task with its outcome, as they finish."""
    if jobs > 1 and sum(task.size for task in tasks) > _POOL_BYTES:
        yield from _pooled(worker, sorted(tasks, key=lambda task: (not task.is_group, -task.size)), jobs)
    else:
        yield from ((task, worker.do(task)) for task in tasks)


@contextmanager
def tuned() -> Iterator[None]:
    """Trees and values are many and die together, so collecting between tasks costs far less than as they grow."""
    limit, collects = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()


def _pooled(worker: Worker, tasks: list[Task], jobs: int) -> Iterator[tuple[Task, Outcome]]:
    batches = _batched(tasks)
    while lost := (yield from _attempt(worker, batches, min(jobs, len(batches)))):
        # A pool does not say which task killed a process. With one process and one task at a time, it is the first.
        if jobs == 1:
            culprit = lost.pop(0)
            yield culprit, worker.failed(culprit, "the death of the process that was analysing it")
        batches, jobs = [[task] for task in lost], 1
        if not batches:
            return


def _batched(tasks: list[Task]) -> list[list[Task]]:
    batches: list[list[Task]] = []
    size = _BATCH_BYTES
    for task in tasks:
        if size >= _BATCH_BYTES:
            batches.append([])
            size = 0
        batches[-1].append(task)
        size += task.size
    return batches


def _attempt(worker: Worker, batches: list[list[Task]], jobs: int) -> Generator[tuple[Task, Outcome], None, list[Task]]:
    """Returns the tasks that were not done because a process died."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor  # Slow to import, and small scans need none.
    from multiprocessing import active_children

    others = active_children()
    pool = ProcessPoolExecutor(
        jobs, initializer=_start, initargs=(worker.project.root, worker.taxonomy, worker.servers)
    )
    done = 0
    try:
        with _interrupts_held():
            results = pool.map(_do, batches)
        for outcomes in results:
            yield from zip(batches[done], outcomes, strict=True)
            done += 1
    except BrokenExecutor:
        pass
    finally:
        for child in active_children() if done < len(batches) else ():
            if child not in others:
                child.kill()
        pool.shutdown(cancel_futures=True)
    return [task for batch in batches[done:] for task in batch]


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process that starts in here inherits the hold, so Ctrl-C cannot catch it half made and print a traceback."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


_worker: Worker


def _start(root: Path, taxonomy: Taxonomy, servers: Sequence[Path]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _worker
    _worker = Worker(Project(root), taxonomy, servers)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends the pool.
    Thread(target=leave_with_parent, daemon=True).start()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    gc.freeze()


def _do(batch: list[Task]) -> list[Outcome]:
    return list(map(_worker.do, batch))
