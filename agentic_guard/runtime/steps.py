"""Runs a check, written once as a generator of the calls that it waits for, with or without an event loop."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future
from contextlib import closing
from contextvars import copy_context
from threading import Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Wait(NamedTuple):
    """A call of someone else's function, which may be sync or async."""

    function: Callable[[], Any]
    timeout: float | None = None
    blocks: bool = True
    """False if the function is known to suit the caller's thread, as a framework's own handler does."""


Steps = Generator[Wait | Future[None], Any, T]
Passing = tuple[type[Exception], ...]
"""Exceptions that are a framework's way to pause. They end the check with no decision, and go to the caller."""


def complete(steps: Steps[T], passing: Passing = ()) -> T:
    with closing(steps):
        resume: Callable[[Any], Wait | Future[None]] = steps.send
        value: Any = None
        while True:
            try:
                step = resume(value)
            except StopIteration as done:
                return done.value  # type: ignore[no-any-return]
            try:
                resume, value = steps.send, _result(step)
            except passing:
                raise
            except Exception as error:
                resume, value = steps.throw, error


async def acomplete(steps: Steps[T], passing: Passing = ()) -> T:
    with closing(steps):
        resume: Callable[[Any], Wait | Future[None]] = steps.send
        value: Any = None
        while True:
            try:
                step = resume(value)
            except StopIteration as done:
                return done.value  # type: ignore[no-any-return]
            try:
                resume, value = steps.send, await _aresult(step)
            except passing:
                raise
            except Exception as error:
                resume, value = steps.throw, error


def pending() -> Future[Any]:
    """A future that a waiter who gives up cannot cancel."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


def _result(step: Wait | Future[None]) -> Any:
    if isinstance(step, Future):
        return step.result()
    if step.timeout is not None:
        started = monotonic()
        value = _in_thread(lambda: _settled(step.function(), step.timeout)).result(step.timeout)
        return _unless_late(value, started, step.timeout)
    value = step.function()
    # This thread may already run a loop.
    return _in_thread(lambda: _settled(value, None)).result() if inspect.isawaitable(value) else value


def _settled(value: Any, timeout: float | None) -> Any:
    async def wait(awaitable: Awaitable[Any]) -> Any:
        return await asyncio.wait_for(awaitable, timeout)

    return asyncio.run(wait(value)) if inspect.isawaitable(value) else value


async def _aresult(step: Wait | Future[None]) -> Any:
    if isinstance(step, Future):
        return await asyncio.wrap_future(step)
    started = monotonic()
    async with asyncio.timeout(step.timeout):
        blocks = step.blocks and not inspect.iscoroutinefunction(step.function)
        value = await asyncio.wrap_future(_in_thread(step.function)) if blocks else step.function()
        value = await value if inspect.isawaitable(value) else value
    return _unless_late(value, started, step.timeout)


def _unless_late(value: Any, started: float, timeout: float | None) -> Any:
    """A function can swallow its cancellation, or block the loop so that none comes."""
    if timeout is not None and monotonic() - started >= timeout:
        raise TimeoutError
    return value


def _in_thread(function: Callable[[], Any]) -> Future[Any]:
    """A pool would fill up with calls that never return, and keep the process from ending."""
    future = pending()

    def work() -> None:
        try:
            future.set_result(function())
        except StopIteration as error:  # An asyncio future cannot carry it, and would never finish.
            future.set_exception(RuntimeError(error))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=(work,), daemon=True).start()
    return future
