"""Async, threads, time-outs and memory."""

import asyncio
import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from guarding import MAIL, SEND, Judge, Person, tainted, verdict

from agentic_guard.runtime import Budget, Guard, Policy, Refused, Scout, Screens, recent


async def agree(request):
    await asyncio.sleep(0)
    return True


def check(run, how):
    if how == "sync":
        return run.check_call("send_email", SEND)
    if how == "async":
        return asyncio.run(run.acheck_call("send_email", SEND))

    async def within_a_loop():
        return check(run, "sync")

    return asyncio.run(within_a_loop())


every_way = pytest.mark.parametrize("how", ["sync", "async", "sync within a loop"])


@every_way
@pytest.mark.parametrize("timeout", [None, 60])
@pytest.mark.parametrize("approve", [lambda request: True, agree, lambda request: agree(request)])
def test_an_approver_may_be_sync_or_async(approve, timeout, how):
    assert verdict(check(tainted(approve=approve, timeout=timeout), how)) == (True, "approved")


@every_way
@pytest.mark.parametrize("kind", ["sync", "async"])
def test_a_late_yes_is_a_refusal(kind, how):
    over = threading.Event()

    async def never(request):
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        return True

    run = tainted(approve=never if kind == "async" else lambda request: over.wait(), timeout=0.01)
    assert verdict(check(run, how)) == (False, "timeout")
    over.set()


@every_way
def test_an_approver_that_has_run_out_of_answers_refuses(how):
    assert verdict(check(tainted(approve=lambda request: next(iter(()))), how)) == (False, "error")


def test_results_and_answers_have_async_checks():
    async def converse():
        run = Guard(scout=Scout(Judge({"score": 99})), screens=Screens()).start("Hello.")
        return await run.acheck_result("read_email", MAIL), await run.acheck_output("Hello.")

    assert all("scout_block" in text for text in asyncio.run(converse()))


def test_parallel_calls_are_asked_about_one_at_a_time():
    events = []

    async def approve(request):
        events.append("asked")
        await asyncio.sleep(0)
        events.append("answered")
        return request.arguments["to"] == "b"

    async def turn():
        run = tainted(approve=approve)
        return await asyncio.gather(*(run.acheck_call("send_email", {"to": to}) for to in "abc"))

    assert [each.allowed for each in asyncio.run(turn())] == [False, True, False]
    assert events == ["asked", "answered"] * 3


def test_a_cancelled_question_frees_its_place_and_the_next_question():
    async def approve(request):
        return request.arguments["to"] == "last" or await asyncio.Event().wait()

    async def turn():
        run = tainted(approve=approve, policy=Policy(["send_email"], max_calls={"send_email": 2}))
        tasks = [asyncio.create_task(run.acheck_call("send_email", {"to": to})) for to in "ab"]
        await asyncio.sleep(0)
        for task in reversed(tasks):
            task.cancel()
        await asyncio.wait(tasks)
        return await run.acheck_call("send_email", {"to": "last"})

    assert asyncio.run(turn()).allowed


def test_a_cap_holds_while_an_approver_is_waiting():
    async def turn():
        run = tainted(approve=agree, policy=Policy(["send_email"], max_calls={"send_email": 1}))
        return await asyncio.gather(*(run.acheck_call("send_email", SEND) for _ in range(3)))

    assert [each.reason for each in asyncio.run(turn())] == ["approved", "call_cap", "call_cap"]


def test_a_result_taints_before_the_scout_has_answered():
    async def slow(messages):
        await asyncio.Event().wait()

    async def turn():
        run = Guard(scout=Scout(slow)).start("Hello.")
        reading = asyncio.create_task(run.acheck_result("read_email", MAIL))
        await asyncio.sleep(0)
        decision = await run.acheck_call("send_email", SEND)
        reading.cancel()
        return decision

    assert not asyncio.run(turn())


def test_threads_cannot_overdraw_the_budget_or_a_cap():
    guard = Guard(Person(True), budget=Budget(calls_per_minute=50), policy=Policy(["pay"], max_calls={"pay": 20}))
    shared = guard.start("Hello.", untrusted=[MAIL])

    def work(_):
        paid = shared.check_call("pay", {}).allowed
        with suppress(Refused):
            return paid, guard.start("Hello.").check_model_call(1).allowed
        return paid, False

    with ThreadPoolExecutor(8) as pool:
        assert [sum(each) for each in zip(*pool.map(work, range(200)), strict=True)] == [20, 50]
    assert len(shared.decisions) == 200


def test_the_guard_does_not_keep_a_run():
    guard = Guard(screens=Screens(), budget=Budget())
    run = guard.start("Hello.")
    run.check_result("read_email", MAIL)
    history = weakref.ref(run._state.history)
    del run
    gc.collect()
    assert history() is None


def test_what_adapters_keep_is_bounded_in_number_and_age(monkeypatch):
    now = [0]
    monkeypatch.setattr(recent, "monotonic", lambda: now[0])
    kept = recent.Recent(2)
    for key in "abac":
        kept.update(key, lambda known: (known or 0) + 1)
    assert [kept.get(key) for key in "abc"] == [2, None, 1]
    now[0] = 25 * 60 * 60
    assert [kept.get(key) for key in "abc"] == [None] * 3
