"""Agents and tools as a framework module describes them, before they are judged and frozen into the IR."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from agentic_guard.analysis.effects import Effect
from agentic_guard.interpret.trace import Parameter
from agentic_guard.interpret.values import UNNAMED, Call, Input, Seq, Site, Slot, Value
from agentic_guard.ir import Confidence, Context, FalseGate, Gate, Mitigation, Placement, Severity, Step
from agentic_guard.taxonomy import ToolsRow

Describe = Callable[["Draft", "Profile"], None]
Injected = Callable[[Parameter], Value | None]
"""The value of a parameter that the framework fills; None for one that the model fills."""


@dataclass(slots=True, eq=False)
class Held:
    """A tool that an agent holds."""

    name: str
    site: Site
    description: str = ""
    body: Value | None = None
    injected: Injected | None = None
    row: ToolsRow | None = None
    """What the taxonomy knows of the library or server that it comes from."""
    listed_as: str | None = None
    """Its name in that row or its server, where the code gave it another."""
    ceiling: Severity = Severity.CRITICAL
    """The most that the row's level can be, given where the tool runs."""
    confidence: Confidence = Confidence.HIGH
    definition: Value | None = None
    """The value that stands for it in the code."""
    bundle: str | None = None
    listed_at: Site | None = None
    placement: Placement | None = None
    inert: bool = False
    """It does nothing itself: it delegates to an agent, or is only a schema."""
    read_only: bool = False
    """Its author declares that it changes nothing."""
    delegate: Draft | None = None
    context: Context | None = None
    """The context that calls it, where that is not the agent's main one."""
    gate: Gate | None = None
    around: Value | None = None
    """The node that runs it, or the list of middleware that its calls pass through."""
    effect: Effect | None = None
    """What it does, where it is no tool but the program's own code acting on a model's output."""
    fix: str = ""

    @property
    def advice(self) -> str:
        """A guess from a server's name stands for all of its tools, so no option can name it."""
        if self.confidence is not Confidence.LOW:
            return self.fix
        return (
            f"Only the name of the MCP server `{self.bundle}` is known. List its tools under `mcp_servers` in the "
            "project's taxonomy, or have the client ask a person before each call to that server."
        )


@dataclass(slots=True)
class Feed:
    """A value that the code puts into a model's context."""

    context: Context
    value: Value
    site: Site


@dataclass(slots=True)
class Hop:
    """A framework's own link between two contexts."""

    sender: Context
    receiver: Context
    site: Site
    kind: str
    message: str


@dataclass(slots=True)
class Profile:
    tools: list[Held] = field(default_factory=list)
    unresolved: list[Step] = field(default_factory=list)
    prompts: list[tuple[Value, Site]] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)
    hops: list[Hop] = field(default_factory=list)
    false_gates: list[FalseGate] = field(default_factory=list)
    mitigations: list[Mitigation] = field(default_factory=list)
    members: list[Draft] = field(default_factory=list)
    """Agents that it runs as parts of itself, and whose sinks are therefore its own."""
    contexts: list[Context] = field(default_factory=list)
    """Its contexts other than the main one."""
    is_agent: bool = True
    """False for what only joins agents, such as a graph with no model."""
    is_server: bool = False
    started_by: list[Call] = field(default_factory=list)
    """The runs that come to it, also by way of other agents, where a framework's runner decides what guards it."""
    unattended: FalseGate | None = None
    """The code that answers the agent's pauses by itself."""

    def settle(self, tool: Held, verdict: Gate | FalseGate | None) -> None:
        if isinstance(verdict, FalseGate):
            self.false_gates.append(verdict)
        elif verdict and (tool.gate is None or tool.gate.pauses):
            tool.gate = verdict

    def prompt(self, context: Context, value: Value, site: Site) -> None:
        self.prompts.append((value, site))
        self.feeds.append(Feed(context, value, site))


@dataclass(slots=True, eq=False)
class Draft:
    call: Call
    framework: str
    name: str
    context: Context
    describe: Describe
    """Fills in a profile. It is called more than once, since later code can change an agent."""
    calls: list[Call] = field(default_factory=list)
    """Every call that runs it."""
    given: Slot = field(default_factory=lambda: Slot(UNNAMED))
    """The state or context that its runs start with."""
    output: Slot = field(default_factory=lambda: Slot(UNNAMED))
    """What a run of it returns."""
    lineage: tuple[Site, ...] = ()
    """Where it is built, after the places of the agents whose functions built it."""
    answer: Input = field(init=False)
    """What its model writes."""

    def __post_init__(self) -> None:
        self.answer = Input(UNNAMED, "model", self.name, self.call.site, owner=self.context)
        self.output.values.append(self.answer)

    @property
    def runs(self) -> list[Call]:
        """Those calls, less the ones that had made-up arguments and have since been made with real ones."""
        return [call for call in self.calls if not call.entry.superseded] or self.calls

    def hop_to(self, other: Draft, site: Site, kind: str, verb: str) -> Hop:
        return Hop(self.context, other.context, site, kind, f"`{self.name}` {verb} `{other.name}`")

    def exchange(self, other: Draft, site: Site, kind: str) -> list[Hop]:
        """It writes the other's task, and reads the answer."""
        return [self.hop_to(other, site, kind, "writes the task of"), other.hop_to(self, site, kind, "answers")]


@dataclass(slots=True, eq=False)
class ModelCall:
    """A model that code calls directly. It is a context of its own."""

    call: Call
    context: Context
    answer: Input
    given: Seq
