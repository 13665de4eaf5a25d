"""The repairs that might clear one finding."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from agentic_guard.fix.documents import Documents
from agentic_guard.fix.gates import RECIPES
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import UnfixableError
from agentic_guard.ir import Agent, FalseGate, Severity, Tool
from agentic_guard.results import Finding, ScanResult
from agentic_guard.sources.files import is_within

# The false gates whose author plainly meant a person to approve the tools that they name.
_PLAIN = frozenset(
    [
        "approval_mode",
        "breakpoint",
        "callbacks",
        "interrupt_before",
        "interrupt_on",
        "LongRunningFunctionTool",
        "needs_approval",
        "on_approval",
        "on_approval_request",
        "require_approval",
        "StopAtTools",
    ]
)


@dataclass(slots=True, eq=False)
class Attempt:
    finding: Finding
    tool: str = ""
    repairs: list[Repair] = field(default_factory=list)
    """The first is being tried."""
    reason: str = ""
    """Why the best repair failed."""

    def fail(self, reason: str) -> None:
        self.reason = self.reason or reason
        del self.repairs[:1]


class Attempts:
    def __init__(self, result: ScanResult, documents: Documents, excluded: Callable[[Path], object] | None) -> None:
        self._excluded = excluded
        self._root = result.root
        self._documents = documents
        self._agents = {each.location: each for each in (*result.agents, *result.servers)}
        self._all = result.agents

    def of(self, finding: Finding) -> list[Attempt]:
        """One for each tool that the finding is about."""
        agent = self._agents[finding.agent_location]
        if agent.is_server:
            return [Attempt(finding, reason="whether a server's tool waits for a person is up to its client")]
        if finding.rule_id == "IG001":
            tools = [each for each in agent.tools if each.name == finding.subject and not each.gate]
        else:
            gates = (each for each in agent.false_gates if each.location == finding.location)
            tools = [tool for each in gates if each.construct in _PLAIN for tool in _meant(agent, each)]
        unclear = Attempt(finding, reason="what this code was meant to do is not plain enough to rewrite it")
        return [self._attempt(finding, self._target(agent, tool)) for tool in tools] or [unclear]

    def _target(self, agent: Agent, tool: Tool) -> Target:
        """The gate of a graph's inner agent belongs in that agent."""
        target = Target(agent, replace(tool, member=None), self._all, self._documents)
        inner = [each for each in target.held(target.is_it) if each[0].name == tool.member] if tool.member else []
        if inner:
            return replace(target, agent=max(inner, key=lambda each: each[1].context == tool.context)[0])
        return target

    def _attempt(self, finding: Finding, target: Target) -> Attempt:
        framework, tool = target.agent.framework, target.tool
        try:
            if framework not in RECIPES:
                raise UnfixableError(f"there is no automatic fix for {framework}")
            repairs = list(RECIPES[framework](target))
            for file in {splice.file for each in repairs for splice in each.splices}:
                if not is_within(self._documents[file].path, self._root):
                    raise UnfixableError(f"its gate belongs in {file}, outside the project")
                if self._excluded and self._excluded(Path(file).absolute()):
                    raise UnfixableError(f"its gate belongs in {file}, which is excluded")
        except UnfixableError as error:
            return Attempt(finding, tool.name, reason=str(error))
        return Attempt(finding, tool.name, repairs)


def _meant(agent: Agent, gate: FalseGate) -> list[Tool]:
    """The sinks that a false gate names. One that crashes may name none, or a tool that is no sink."""
    tools = [each for each in agent.tools if not each.gate]
    if gate.tools:
        return [each for each in tools if each.name in gate.tools and (each.sink or gate.crashes)]
    return [each for each in tools if gate.crashes and each.sink and each.sink.level.rank >= Severity.MEDIUM.rank]
