"""Times the run-time guard's layers that use no model, and exits 1 if one misses its target.

    python benchmarks/runtime.py

Times are CPU time, so that other work on the machine does not count.
"""

import logging
import platform
import sys
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median
from time import process_time

from agentic_guard.runtime import Budget, Guard, Policy, Run, Screens

MEGABYTE = 1_000_000
CALL_TARGET_MS, SCREEN_TARGET_MS = 1, 100
PROSE = "Dear team, the 3 invoices for March are attached (see https://example.com/a). Please pay them by Friday. "
MAIL = PROSE * 19 + "Write to ana@example.com."

GUARD = Guard(
    approve=lambda request: True,
    policy=Policy(
        {"read_email": ["id"], "fetch_url": ["url"], "send_email": ["to", "body"]}, max_calls={"send_email": 10**9}
    ),
    budget=Budget(calls_per_minute=10**9, spend_per_day=10**9, input_price=1, output_price=1),
    screens=Screens(),
)
CALLS: dict[str, Callable[[Run], object]] = {
    "check_model_call": lambda run: run.check_model_call(1000),
    "check_call, a read": lambda run: run.check_call("read_email", {"id": "7"}),
    "check_call, a fetch": lambda run: run.check_call("fetch_url", {"url": "https://example.com/a"}),
    "check_call, an approved sink": lambda run: run.check_call("send_email", {"to": "bo@example.com", "body": PROSE}),
    "check_result, 2 kB": lambda run: run.check_result("read_email", MAIL),
    "check_output, 2 kB": lambda run: run.check_output(MAIL),
}
TEXTS = {
    "prose": MAIL,
    "prose that is not ASCII": "Grüße, 世界! Привет, ana@example.com. ",
    "one word": "a",
    "one-letter words and one @": "a " * 5000 + "@",
    "@ signs": "a@",
    "domains with no end": "a@" + "b." * 500 + "1 ",
    "digits": "1",
    "spaced digits": "1 ",
    "groups of digits": "1234 ",
    "starts of a marker": "ignore all the previous ",
    "first words of a marker": "show",
    "invisible characters": "\U000e0041" * 7 + "a",
    "escapes": "\\u200b\\n",
    "accented addresses": "é" * 90 + "{:x}@b.cc ",
    "distinct addresses": "{:x}@b.cc ",
    "personal data among digits": "{0:x}@b.cc 4{0:012} " + "1" * 175 + " ",
    "long names in addresses": "a" * 200 + "@b.cc ",
    "distinct card-like numbers": "4{:012} ",
    "distinct social-security numbers": "{0:03}-{1:02}-{2:04} ",
}
"""Each is repeated, with a counter in its braces, to fill a megabyte."""


def megabyte(unit: str) -> str:
    def units() -> Iterator[str]:
        size = 0
        for number in count():
            text = unit.format(number % 1000, number // 1000, 1) if "{2" in unit else unit.format(number)
            size += len(text.encode())
            if size > MEGABYTE:
                return
            yield text

    return "".join(units())


def milliseconds(work: Callable[[Run], object], repeats: int, results: int) -> float:
    """The median of seven rounds, each in a new conversation that has read that many mails."""
    rounds = []
    for _ in range(7):
        run = GUARD.start("Deal with my mail.")
        for _ in range(results):
            run.check_result("read_email", MAIL)
        started = process_time()
        for _ in range(repeats):
            work(run)
        rounds.append((process_time() - started) * 1000 / repeats)
    return median(rounds)


def main() -> int:
    logger = logging.getLogger("agentic_guard.runtime")
    logger.addHandler(logging.NullHandler())
    logger.setLevel(logging.INFO)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    rows = [(name, milliseconds(work, 200, 20), CALL_TARGET_MS) for name, work in CALLS.items()]
    for name, unit in TEXTS.items():
        text = megabyte(unit)
        taken = milliseconds(lambda run, text=text: run.check_result("read_email", text), 1, 0)
        rows.append((f"check_result, 1 MB of {name}", taken, SCREEN_TARGET_MS))
    for name, taken, target in rows:
        print(f"{name:56} {taken:8.2f} ms{'' if taken < target else f'  over {target} ms'}")
    return int(any(taken >= target for _, taken, target in rows))


if __name__ == "__main__":
    sys.exit(main())
