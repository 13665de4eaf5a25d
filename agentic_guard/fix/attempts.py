"""The repairs that might clear one finding."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from agentic_guard.fix.documents import Documents
from agentic_guard.fix.gates import RECIPES
from agentic_guard.fix.repairs import Repair, Target
from agentic_guard.fix.splices import UnfixableError
from agentic_guard.ir import Agent, Location, Tool
from agentic_guard.results import Finding, ScanResult
from agentic_guard.sources.files import is_within

# The false gates whose author plainly meant a person to approve the tools that they name.
_PLAIN = frozenset(
    [
        "approval_mode",
        "breakpoint",
        "callbacks",
        "interrupt_on",
        "LongRunningFunctionTool",
        "needs_approval",
        "on_approval",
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
        self._holders: dict[tuple[str, Location], list[Agent]] = defaultdict(list)
        for agent in result.agents:
            for tool in agent.tools:
                self._holders[tool.name, tool.location].append(agent)

    def of(self, finding: Finding) -> list[Attempt]:
        """One for each tool that the finding is about."""
        agent = self._agents[finding.agent_location]
        if finding.rule_id == "IG001":
            names = {finding.subject}
        else:
            gates = (each for each in agent.false_gates if each.location == finding.location)
            names = {name for each in gates if each.construct in _PLAIN for name in each.tools}
        tools = [each for each in agent.tools if each.name in names and not each.gate]
        unclear = Attempt(finding, reason="what this code was meant to do is not plain enough to rewrite it")
        return [self._attempt(finding, agent, tool) for tool in tools] or [unclear]

    def _attempt(self, finding: Finding, agent: Agent, tool: Tool) -> Attempt:
        holders = self._holders[tool.name, tool.location]
        if tool.member:
            # The gate belongs in the inner agent.
            agent = next((each for each in holders if each.name == tool.member), agent)
            tool = replace(tool, member=None)
        try:
            if agent.framework not in RECIPES:
                raise UnfixableError(f"there is no automatic fix for {agent.framework}")
            repairs = list(RECIPES[agent.framework](Target(agent, tool, holders, self._documents)))
            for file in {splice.file for each in repairs for splice in each.splices}:
                if not is_within(self._documents[file].path, self._root):
                    raise UnfixableError(f"its gate belongs in {file}, outside the project")
                if self._excluded and self._excluded(Path(file).absolute()):
                    raise UnfixableError(f"its gate belongs in {file}, which is excluded")
        except UnfixableError as error:
            return Attempt(finding, tool.name, reason=str(error))
        return Attempt(finding, tool.name, repairs)
