"""Which contexts outside text and private data can come to."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from agentic_guard.ir import Confidence, Context, Flow, Intake, Step, System, Tool


@dataclass(frozen=True, slots=True)
class Route:
    intake: Intake
    earlier: "Route | None" = None
    hop: Step | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        hops: list[Step] = []
        route = self
        while route.earlier and route.hop:
            hops.append(route.hop)
            route = route.earlier
        return (*self.intake.steps, *reversed(hops))


class Reach:
    def __init__(self, system: System) -> None:
        self._system = system
        self._flows: dict[Context, list[Flow]] = defaultdict(list)
        for flow in system.flows:
            self._flows[flow.sender].append(flow)

    @cached_property
    def sources(self) -> dict[Context, Route]:
        return self._routes("source")

    @cached_property
    def private(self) -> dict[Context, Route]:
        return self._routes("private")

    def source_of(self, tool: Tool) -> Route | None:
        return Route(tool.bypass) if tool.bypass else self.sources.get(tool.context)

    def _routes(self, kind: str) -> dict[Context, Route]:
        """For each context, the shortest way from the intake that we are surest of."""
        found: dict[Context, Route] = {}
        for sure in ((Confidence.HIGH, Confidence.MEDIUM), (Confidence.LOW,)):
            intakes = (each for each in self._system.intakes if each.kind == kind and each.evidence.confidence in sure)
            queue = [(each.context, Route(each)) for each in sorted(intakes, key=lambda e: -e.evidence.confidence.rank)]
            for context, route in queue:
                if context not in found:
                    found[context] = route
                    queue += [(flow.receiver, Route(route.intake, route, flow.step)) for flow in self._flows[context]]
        return found
