"""docs/runtime.md says what the guard does today."""

import re
from pathlib import Path

from agentic_guard import runtime
from agentic_guard.runtime.decisions import REASONS

PAGE = (Path(__file__).parents[2] / "docs/runtime.md").read_text(encoding="utf-8")


def test_the_examples_that_need_no_framework_run():
    examples = [each for each in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL) if "await" not in each]
    names = dict(vars(runtime))
    for example in examples:
        exec(example, names)
    assert [each.reason for each in names["run"].decisions if each.check == "call"] == ["denied", "approved"]


def test_every_reason_code_is_listed():
    table = PAGE.partition("| From | Reason codes |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) == set(REASONS)
