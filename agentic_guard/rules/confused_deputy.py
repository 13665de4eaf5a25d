"""IG001: outside text can reach an agent that holds an ungated sink."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import CONFUSED_DEPUTY
from agentic_guard.rules.reach import Reach


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for tool in agent.tools:
        route = reach.sources.get(tool.context)
        if not route or not tool.sink or tool.gate or tool.sink.level is Severity.INFO:
            continue
        level, evidence, source = tool.sink.level, tool.sink.evidence, route.intake
        holder = f"`{tool.member}` in agent `{agent.name}`" if tool.member else f"agent `{agent.name}`"
        yield CONFUSED_DEPUTY.finding(
            agent,
            subject=tool.name,
            severity=level,
            confidence=min(source.evidence.confidence, evidence.confidence, key=lambda each: each.rank),
            location=agent.location,
            message=f"Text from `{source.name}` can make {holder} call `{tool.name}`, and no gate stops it.",
            fix_hint=tool.fix or f"Ask a person before `{tool.name}` runs.",
            related=(route.steps[0].location, tool.location),
            trace=(
                *route.steps,
                Step(agent.location, f"the text reaches agent `{agent.name}`"),
                Step(evidence.location or tool.location, f"`{tool.name}` is a {level} sink: {evidence.reason}"),
            ),
        )
