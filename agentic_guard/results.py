"""What a scan returns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from agentic_guard.ir import Agent, Confidence, Diagnostic, Location, Severity, Step

_RULES_OF_TOOLS = frozenset({"IG003", "IG006"})


@dataclass(frozen=True, slots=True)
class Finding:
    rule_id: str
    rule_name: str
    severity: Severity
    confidence: Confidence
    message: str
    """Plain sentences; the first stands alone. Names from the scanned code are in backticks."""
    fix_hint: str
    owasp_llm_ids: tuple[str, ...]
    location: Location
    agent: str
    agent_location: Location
    subject: str
    """What tells it from the agent's other findings of this rule, such as the sink's name."""
    related_locations: tuple[Location, ...] = ()
    trace: tuple[Step, ...] = ()
    """From where the text enters to what it can do, with why each tool is classed as it is."""
    mitigations: tuple[str, ...] = ()
    fingerprint: str = ""
    """Stays the same when lines move, and from any working directory."""
    source: str = ""
    """For IG001 and IG005, the tool or call that brings the outside text in, at the trace's first step."""


@dataclass(frozen=True, slots=True)
class Ignored:
    """A finding that a comment silences."""

    finding: Finding
    reason: str
    comment: Location


@dataclass(frozen=True, slots=True)
class AcceptedGap:
    """Something that could not be analysed, and that the project knows of."""

    diagnostic: Diagnostic
    by: Literal["exclude", "comment", "baseline"]
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """An ignore comment or a baseline entry that does nothing. It never changes the exit code."""

    kind: Literal["invalid-ignore", "unused-ignore", "stale-baseline"]
    file: str
    message: str
    line: int | None = None
    cell: int | None = None


@dataclass(frozen=True, slots=True)
class ScanResult:
    root: Path
    """The project root: the git root, else the working directory if it holds the target, else the target."""
    files_scanned: int
    findings: tuple[Finding, ...]
    """Worst first."""
    agents: tuple[Agent, ...]
    """One for each place that builds an agent, with the tools of all its instantiations."""
    diagnostics: tuple[Diagnostic, ...]
    servers: tuple[Agent, ...] = ()
    """The MCP servers that the project defines."""
    ignored: tuple[Ignored, ...] = ()
    baselined: tuple[Finding, ...] = ()
    accepted_gaps: tuple[AcceptedGap, ...] = ()
    findings_hidden: int = 0
    """How many are under `min-severity` or `min-confidence`. Like the three above, they are not in the other fields."""
    notices: tuple[Notice, ...] = ()

    @property
    def agents_seen(self) -> int:
        return len(self.agents)

    @property
    def tools_seen(self) -> int:
        return len({(tool.name, tool.location) for agent in (*self.agents, *self.servers) for tool in agent.tools})

    @property
    def complete(self) -> bool:
        """An agent or a server was found, and all that could not be analysed is accepted."""
        return bool(self.agents or self.servers) and not self.diagnostics

    @property
    def clean(self) -> bool:
        """The scan is complete, and has no finding to report."""
        return self.complete and not self.findings


def owner(finding: Finding) -> str:
    """The agent that is part of a finding's identity. A fault in a tool has none: it is the same whoever holds it."""
    return "" if finding.rule_id in _RULES_OF_TOOLS else finding.agent
