"""IR to findings. A rule is one module with a `check`, and one row here."""

from collections.abc import Iterator

from agentic_guard.ir import System
from agentic_guard.results import Finding
from agentic_guard.rules import (
    confused_deputy,
    dangerous_call,
    data_can_leave,
    dynamic_prompt,
    false_gate,
    poisoned_description,
)
from agentic_guard.rules.reach import Reach

_RULES = (confused_deputy, dynamic_prompt, dangerous_call, false_gate, data_can_leave, poisoned_description)


def check(system: System) -> Iterator[Finding]:
    reach = Reach(system)
    for agent in system.agents:
        for rule in _RULES:
            yield from rule.check(agent, reach)
