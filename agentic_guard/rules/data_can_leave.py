"""IG005: an agent sees outside text and private data, and has a way out that IG001 does not report."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import DATA_CAN_LEAVE
from agentic_guard.rules.reach import Reach


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for tool in agent.tools:
        source, private = reach.source_of(tool), reach.private.get(tool.context)
        if not (tool.outlet and source and private) or tool.sink or tool.gate or tool.member:
            continue
        evidence = (source.intake.evidence, private.intake.evidence, tool.outlet)
        remedy = (
            f"Hold the hosts that `{tool.name}` can reach to an allowlist, or ask a person before it runs. "
            "The guard in `agentic_guard.runtime` asks only about a URL that the model composed."
        )
        yield DATA_CAN_LEAVE.finding(
            agent,
            subject=tool.name,
            source=source.intake.name,
            severity=Severity.MEDIUM,
            confidence=min((each.confidence for each in evidence), key=lambda each: each.rank),
            location=agent.location,
            message=(
                f"Text from `{source.intake.name}` can make agent `{agent.name}` put private data from "
                f"`{private.intake.name}` into a request of `{tool.name}`."
            ),
            fix_hint=tool.fix if tool.bypass else remedy,
            related=(source.steps[0].location, private.steps[0].location, tool.location),
            trace=(
                *dict.fromkeys((*source.steps, *private.steps)),
                Step(tool.outlet.location or tool.location, f"`{tool.name}` is a way out: {tool.outlet.reason}"),
            ),
        )
