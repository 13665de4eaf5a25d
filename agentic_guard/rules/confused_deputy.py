"""IG001: outside text can reach an agent that holds an ungated sink."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import CONFUSED_DEPUTY
from agentic_guard.rules.reach import Reach


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for tool in agent.tools:
        route = reach.source_of(tool)
        if not route or not tool.sink or tool.gate or tool.sink.level is Severity.INFO:
            continue
        level, evidence, source = tool.sink.level, tool.sink.evidence, route.intake
        holder = f"`{tool.member}` in {agent.title}" if tool.member else agent.title
        holder = f"a client of {holder}" if agent.is_server else holder
        yield CONFUSED_DEPUTY.finding(
            agent,
            subject=tool.name,
            source=source.name,
            # The program that hosts a server may ask its user.
            severity=Severity.LOW if agent.is_server else level,
            confidence=min(source.evidence.confidence, evidence.confidence, key=lambda each: each.rank),
            location=agent.location,
            message=f"Text from `{source.name}` can make {holder} call `{tool.name}`, and no gate stops it.",
            fix_hint=tool.fix or f"Ask a person before `{tool.name}` runs.",
            related=(route.steps[0].location, tool.location),
            trace=(
                *route.steps,
                Step(agent.location, f"the text reaches {agent.title}"),
                Step(evidence.location or tool.location, f"`{tool.name}` is a {level} sink: {evidence.reason}"),
            ),
        )
