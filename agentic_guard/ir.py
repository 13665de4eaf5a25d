"""What frameworks say about agents, and all that rules may know of them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

# One model's context window, numbered within a System. A graph has one for each node.
Context = int


class _Ranked(StrEnum):
    @property
    def rank(self) -> int:
        """The member's position, lowest first. Compare ranks: the members themselves order as strings."""
        return list(type(self)).index(self)


class Severity(_Ranked):
    INFO = "info"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


class Confidence(_Ranked):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True, slots=True)
class Location:
    file: str
    """Opens from the working directory, with `/` between folders."""
    line: int
    """Counts from 1, within the cell in a notebook."""
    column: int = 0
    """Counts characters from 0."""
    cell: int | None = None
    """Counts a notebook's code cells from 0."""
    end_column: int = field(default=0, compare=False)
    """One past the last character that belongs to the place on its first line."""
    code: str = field(default="", compare=False, repr=False)
    """That line of code."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.cell is None else f"{self.file} cell[{self.cell}] line {self.line}"

    @property
    def order(self) -> tuple[str, int, int, int]:
        return self.file, self.cell or 0, self.line, self.column


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """Something that could not be analysed."""

    file: str
    message: str
    kind: Literal["file", "cell", "tools", "budget", "framework", "internal"] = "file"
    line: int | None = None
    cell: int | None = None
    agent: str = ""
    """The agent whose tools are not known."""
    subject: str = ""
    """What tells it from others of its file, kind and agent. Baselines store it, so it holds names and no wording."""


@dataclass(frozen=True, slots=True)
class Step:
    """One labelled place on a path."""

    location: Location
    message: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """Why a tool is classed as it is."""

    basis: Literal["project", "library", "body", "name", "description"]
    reason: str
    confidence: Confidence
    location: Location | None = None
    """The call that shows it, where the basis is the body."""


@dataclass(frozen=True, slots=True)
class Sink:
    level: Severity
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Gate:
    """What keeps a sink from running on the model's word alone."""

    kind: Literal["approval", "allowlist"]
    description: str
    location: Location
    pauses: bool = False
    """It suspends the run, so it holds only if the app asks someone before it resumes."""
    after_source: bool = False
    """It starts once outside text has come in, so it does not stop the agent's own user."""


@dataclass(frozen=True, slots=True)
class FalseGate:
    """Code that looks like an approval and is none."""

    construct: str
    """A short stable name, such as `StopAtTools`."""
    location: Location
    problem: str
    remedy: str
    tools: tuple[str, ...] = ()
    """The sinks that it seems to guard."""
    crashes: bool = False


Danger = Literal["shell", "code", "deserialize", "sql", "path", "url", "hidden"]


@dataclass(frozen=True, slots=True)
class Hazard:
    """A call in a tool's body that takes a model-chosen argument unchecked, or that the tool's name hides."""

    danger: Danger
    call: str
    location: Location
    parameters: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a graph runs a sink."""

    nodes: tuple[str, ...]
    builds: tuple[Location, ...]
    """The calls that compile the graph."""
    in_tool_nodes: bool
    """The nodes are the library's own, with none of the app's code around the call."""


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    """As the model sees it."""
    location: Location
    context: Context
    """The context that calls it and reads its result."""
    description: str = ""
    bundle: str | None = None
    """The toolkit or MCP server that it comes from."""
    listed_at: Location | None = None
    """Its entry in the agent's list of tools."""
    made_at: Location | None = None
    """The decorator or call that takes its options, or the client of its server."""
    placement: Placement | None = None
    member: str | None = None
    """The inner agent that holds it, where this agent is a graph that runs that one."""
    source: Evidence | None = None
    """It returns text that a third party can write."""
    private: Evidence | None = None
    """It returns the user's mail, files, records or secrets."""
    sink: Sink | None = None
    outlet: Evidence | None = None
    """It is no sink, yet can carry data out, as a GET of a model-chosen URL does."""
    harmless: Evidence | None = None
    """It is known to be none of those. A tool with no evidence at all is unclassified."""
    gate: Gate | None = None
    bypass: "Intake | None" = None
    """Outside text that reaches it unnoticed by its run-time guard, with the whole way."""
    hazards: tuple[Hazard, ...] = ()
    fix: str = ""
    """The smallest real gate for this tool in this framework."""


OriginKind = Literal["source", "remote", "local", "model", "named", "file", "unseen"]


@dataclass(frozen=True, slots=True)
class Origin:
    """Where run-time text comes from. `named` is of unseen origin, and named like user text."""

    kind: OriginKind
    label: str
    location: Location
    steps: tuple[Step, ...] = ()
    """The places that it passes on its way."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """A system prompt. With no origins it is static."""

    location: Location
    origins: tuple[Origin, ...] = ()


@dataclass(frozen=True, slots=True)
class Mitigation:
    """A defence that makes an attack harder and clears no finding."""

    kind: Literal["input screen", "output screen", "call limit"]
    name: str
    location: Location


@dataclass(frozen=True, slots=True)
class Link:
    """Another agent whose text reaches this one."""

    kind: str
    agent: str
    location: Location
    """Where that agent is built."""


@dataclass(frozen=True, slots=True)
class Agent:
    """One instantiation: a factory that is called twice gives two, at one location."""

    name: str
    framework: str
    location: Location
    tools: tuple[Tool, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    unresolved: tuple[Step, ...] = ()
    """Tools, lists of tools and servers whose contents the code does not show."""
    false_gates: tuple[FalseGate, ...] = ()
    mitigations: tuple[Mitigation, ...] = ()
    links: tuple[Link, ...] = ()
    is_server: bool = False
    """An MCP server that the project defines: it offers tools to a model that is somebody else's."""
    is_tool: bool = False
    """Another agent holds it as a tool."""

    @property
    def title(self) -> str:
        return f"{'MCP server' if self.is_server else 'agent'} `{self.name}`"


@dataclass(frozen=True, slots=True)
class Flow:
    """Text that one context has seen can reach another."""

    sender: Context
    receiver: Context
    step: Step


@dataclass(frozen=True, slots=True)
class Intake:
    """Source text or private data that enters a context, from a tool or by the program's own code."""

    context: Context
    kind: Literal["source", "private"]
    name: str
    evidence: Evidence
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class System:
    """The agents of one connected group of modules, and what passes between them."""

    agents: tuple[Agent, ...] = ()
    flows: tuple[Flow, ...] = ()
    intakes: tuple[Intake, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
