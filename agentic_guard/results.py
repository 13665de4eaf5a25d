"""What a scan returns."""

from dataclasses import dataclass
from pathlib import Path

from agentic_guard.ir import Agent, Confidence, Diagnostic, Location, Severity, Step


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

    @property
    def agents_seen(self) -> int:
        return len(self.agents)

    @property
    def tools_seen(self) -> int:
        return len({(tool.name, tool.location) for agent in (*self.agents, *self.servers) for tool in agent.tools})

    @property
    def clean(self) -> bool:
        """An agent or a server was found, everything was analysed, and there is no finding."""
        return bool(self.agents or self.servers) and not self.findings and not self.diagnostics
