"""Comparing a scan of the edited code with the one before. Lines move, so agents are told by their order in a file."""

from collections import Counter
from collections.abc import Hashable, Iterator

from agentic_guard.ir import Location
from agentic_guard.results import Finding, ScanResult, owner

Place = tuple[str, int]


class Survey:
    def __init__(self, result: ScanResult) -> None:
        self._result = result
        self.places: dict[Location, Place] = {}
        seen: Counter[str] = Counter()
        for agent in (*result.agents, *result.servers):
            seen[agent.location.file] += 1
            self.places[agent.location] = agent.location.file, seen[agent.location.file]
        self._agents = {self.places[each.location]: each for each in result.agents}
        self._server_files = {tool.location.file for each in result.servers for tool in each.tools}
        self._known = {self._key(each) for each in (*result.findings, *result.baselined)}
        self._present = self._known | {self._key(each.finding) for each in result.ignored}

    def _key(self, finding: Finding) -> Hashable:
        # A fault in a server's tool passes from an agent to the server once the agent has a gate.
        in_server = finding.rule_id == "IG004" and finding.location.file in self._server_files
        holder = self.places.get(finding.agent_location) if owner(finding) and not in_server else finding.location.file
        return finding.rule_id, holder, finding.subject

    def clears(self, finding: Finding, before: "Survey") -> bool:
        """A sink must be seen behind a gate: a tool that the scan has lost sight of has no finding either."""
        agent = self._agents.get(before.places[finding.agent_location])
        if agent is None or before._key(finding) in self._present:
            return False
        return finding.rule_id != "IG001" or any(tool.gate for tool in agent.tools if tool.name == finding.subject)

    def obstacle(self, finding: Finding, before: "Survey") -> str:
        """Why a finding outlived its gate."""
        agent = self._agents.get(before.places[finding.agent_location])
        for gate in agent.false_gates if agent and finding.rule_id == "IG001" else ():
            if finding.subject in gate.tools:
                return f"the usual gate would not hold. {gate.problem.removesuffix('.')}"
        return "a rescan shows that the usual gate would not clear it"

    def news(self, before: "Survey") -> Iterator[tuple[Place | None, str, str]]:
        """The agent, the file and the description of each finding and gap that was not there before."""
        for finding in self._result.findings:
            if self._key(finding) not in before._known:
                place = self.places.get(finding.agent_location)
                yield place, finding.location.file, f"{finding.rule_id}: {finding.message}"
        known = {(each.file, each.kind, each.agent) for each in before._result.diagnostics}
        for gap in self._result.diagnostics:
            if (gap.file, gap.kind, gap.agent) not in known:
                yield None, gap.file, f"a gap: {gap.message}"
