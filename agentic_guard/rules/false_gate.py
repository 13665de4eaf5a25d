"""IG004: code around a sink looks like an approval and is none."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Confidence, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import FALSE_GATE
from agentic_guard.rules.reach import Reach


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    exposed = [tool for tool in agent.tools if tool.sink and not tool.gate]
    for gate in agent.false_gates:
        tools = list({tool.name: tool for tool in exposed if tool.name in gate.tools or not gate.tools}.values())
        if not tools and not gate.crashes:
            continue
        yield FALSE_GATE.finding(
            agent,
            subject=gate.construct,
            severity=Severity.HIGH if gate.crashes else Severity.MEDIUM,
            confidence=Confidence.HIGH,
            location=gate.location,
            message=gate.problem,
            fix_hint=gate.remedy,
            related=tuple(tool.location for tool in tools),
            trace=(
                Step(gate.location, f"this looks like an approval in {agent.title}"),
                *(Step(tool.location, f"`{tool.name}` has no gate") for tool in tools),
            ),
        )
