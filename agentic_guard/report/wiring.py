"""The map of a project, for any drawing: what enters each agent, what it can do, and which findings pass where."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from agentic_guard.ir import Agent, Location, Severity, Tool
from agentic_guard.report.groups import worst_first
from agentic_guard.report.traits import worst_sinks_first
from agentic_guard.results import Finding, ScanResult
from agentic_guard.rules.catalog import CONFUSED_DEPUTY, DATA_CAN_LEAVE, DYNAMIC_PROMPT, POISONED_DESCRIPTION

_FROM_SOURCE_TO_TOOL = (CONFUSED_DEPUTY.id, DATA_CAN_LEAVE.id)


@dataclass(eq=False, kw_only=True)
class Marked:
    findings: list[Finding] = field(default_factory=list)
    """Worst first."""

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None

    @property
    def rank(self) -> int:
        return self.severity.rank if self.severity else -1


@dataclass(eq=False)
class Port(Marked):
    """Where text enters an agent, or where the agent acts."""

    name: str
    location: Location
    role: str
    tool: Tool | None = None
    """None where the text is no tool's result."""


@dataclass(eq=False)
class Wire(Marked):
    """Text passes from one agent to another."""

    sender: "Node"
    receiver: "Node"
    kind: str


@dataclass(eq=False)
class Node(Marked):
    number: int
    agent: Agent
    inputs: list[Port]
    outputs: list[Port]
    incoming: list[Wire] = field(default_factory=list)
    outgoing: list[Wire] = field(default_factory=list)


def draw(result: ScanResult) -> list[Node]:
    """A node for each agent and server, in the order of the code."""
    agents = (*result.agents, *result.servers)
    nodes = {each.location: Node(index, each, _inputs(each), _outputs(each)) for index, each in enumerate(agents)}
    for node in nodes.values():
        for link in node.agent.links:
            if (sender := nodes.get(link.location)) and all(wire.sender is not sender for wire in node.incoming):
                node.incoming.append(Wire(sender, node, link.kind))
                sender.outgoing.append(node.incoming[-1])
    for finding in worst_first(result.findings):
        if holder := nodes.get(finding.agent_location):
            holder.findings.append(finding)
            for part in _path(finding, holder):
                part.findings.append(finding)
    return list(nodes.values())


def linked_groups(nodes: Iterable[Node]) -> list[list[Node]]:
    """The agents that pass text among themselves, with the first to send on top."""
    groups: list[list[Node]] = []
    placed: set[Node] = set()
    for start in sorted(nodes, key=lambda node: bool(node.incoming)):
        if start in placed:
            continue
        groups.append([start])
        placed.add(start)
        for node in groups[-1]:
            for other in (*(wire.receiver for wire in node.outgoing), *(wire.sender for wire in node.incoming)):
                if other not in placed:
                    groups[-1].append(other)
                    placed.add(other)
    return sorted(groups, key=lambda group: min(node.number for node in group))


def _inputs(agent: Agent) -> list[Port]:
    return [Port(tool.name, tool.location, "source", tool) for tool in agent.tools if tool.source]


def _outputs(agent: Agent) -> list[Port]:
    tools = worst_sinks_first(agent.tools)
    return [Port(tool.name, tool.location, role, tool) for tool in tools if (role := _effect(tool))]


def _effect(tool: Tool) -> str | None:
    if tool.sink:
        return f"{tool.sink.level} sink"
    if tool.outlet:
        return "way out"
    return "dangerous call" if tool.hazards else None


def _path(finding: Finding, node: Node) -> list[Marked]:
    if finding.rule_id == DYNAMIC_PROMPT.id:
        origin = finding.trace[0].location if finding.trace else finding.location
        return [_entry(node, finding.subject, origin, "system prompt")]
    if finding.rule_id == POISONED_DESCRIPTION.id:
        return [_entry(node, finding.subject, finding.location, "poisoned description")]
    if finding.rule_id not in _FROM_SOURCE_TO_TOOL:
        return [port for port in node.outputs if _has_the_fault(port, finding)]
    ends = [port for port in node.outputs if port.name == finding.subject and port.tool and not port.tool.gate]
    # A finding names one source. Any other in the same context window can do as much.
    contexts = {port.tool.context for port in ends if port.tool}
    beside = [port for port in node.inputs if port.tool and port.tool.context in contexts]
    return list(dict.fromkeys([*_route(finding, node), *beside, *ends]))


def _has_the_fault(port: Port, finding: Finding) -> bool:
    """The tools of a toolkit or server share one location, so the name must fit too."""
    named = any(f"`{port.name}`" in text for text in (finding.message, *(step.message for step in finding.trace)))
    return named and port.location in finding.related_locations


def _route(finding: Finding, node: Node) -> list[Marked]:
    """The finding's source, and the fewest links from an agent that holds it."""
    if not finding.trace:
        return []
    name, first = finding.source, finding.trace[0]
    queue: list[tuple[Node, list[Marked]]] = [(node, [])]
    seen = {node}
    for holder, wires in queue:
        for port in holder.inputs:
            if port.tool and (port.name, port.location) == (name, first.location):
                return [port, *wires]
        queue += [(wire.sender, [wire, *wires]) for wire in holder.incoming if wire.sender not in seen]
        seen.update(wire.sender for wire in holder.incoming)
    return [_entry(node, name, first.location, "source")]


def _entry(node: Node, name: str, location: Location, role: str) -> Port:
    """The port for text that is no tool's result."""
    for port in node.inputs:
        if (port.name, port.location, port.role) == (name, location, role):
            return port
    node.inputs.append(Port(name, location, role))
    return node.inputs[-1]
