"""Containers and sub-agents: who sees whose part of the conversation."""

from collections.abc import Iterator
from itertools import pairwise, permutations, product

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Hop
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Input, Instance, Map, Seq, Value

CONTAINERS = ("SequentialAgent", "ParallelAgent", "LoopAgent", "BaseAgent", "Workflow")


class Teams:
    def __init__(self, scene: Scene, drafts: dict[Call, Draft]) -> None:
        self._scene = scene
        self._drafts = drafts
        self.containers: list[Call] = []

    def _nodes(self, *values: Value | None) -> list[Call]:
        found = (item.value.base if type(item.value) is Instance else item.value for item in shapes.flatten(*values))
        return [each for each in found if type(each) is Call and (each in self._drafts or each.leaf in CONTAINERS)]

    def _children(self, node: Call) -> list[Call]:
        edges = [each for item in shapes.flatten(node.kwargs.get("edges")) for each in _ends(item.value)]
        return self._nodes(*shapes.setting(node, "sub_agents"), *edges)

    def leaves(self, value: Value | None) -> list[Draft]:
        """The agents that running this one starts."""
        nodes = self._nodes(value)
        for node in nodes:
            nodes += [each for each in self._children(node) if node not in self._drafts and each not in nodes]
        return [self._drafts[node] for node in nodes if node in self._drafts]

    def everyone(self, value: Value | None) -> list[Draft]:
        """Those, and all that they can transfer to."""
        nodes = self._nodes(value)
        for node in nodes:
            nodes += [each for each in self._children(node) if each not in nodes]
        return [self._drafts[node] for node in nodes if node in self._drafts]

    def hops(self) -> Iterator[tuple[Draft, Hop]]:
        for call in self.containers:
            for earlier, later in self._order(call):
                for one, other in product(self.everyone(earlier), self.leaves(later)):
                    yield one, one.hop_to(other, call.site, call.leaf, "passes the conversation on to")
        for call, parent in self._drafts.items():
            for child in self.leaves(Seq([*self._children(call)])):
                yield parent, parent.hop_to(child, call.place("sub_agents"), "transfer", "can transfer to")
                returns = not shapes.is_constant(child.call.kwargs.get("disallow_transfer_to_parent"), True)
                if returns:
                    yield (
                        child,
                        child.hop_to(parent, call.place("sub_agents"), "transfer", "hands the conversation back to"),
                    )

    def _order(self, container: Call) -> list[tuple[Value, Value]]:
        children: list[Value] = [*self._children(container)]
        match container.leaf:
            case "SequentialAgent":
                return list(pairwise(children))
            case "ParallelAgent":
                return []
            case "Workflow":
                lists = (each for each in shapes.narrow(container.kwargs.get("edges")) if type(each) is Seq)
                chains = (edge for each in lists for item in each.items for edge in shapes.narrow(item))
                steps = ([Seq(_ends(step)) for step in _steps(edge)] for edge in chains)
                return [pair for each in steps for pair in pairwise(step for step in each if not self._relays(step))]
        return list(permutations(children, 2))

    def _relays(self, step: Seq) -> bool:
        """Whether a step is code that passes on what it is given."""
        for each in step.items:
            if function := function_of(each):
                given = Input(UNNAMED, "unseen", "node_input", function.site)
                result = self._scene.once(self, each, [given, given].copy).result
                return bool(self._scene.provenance.origins(result))
        return not self._nodes(step)


def _steps(edge: Value) -> list[Value]:
    return edge.items if type(edge) is Seq else shapes.field(edge, "from_node", "to_node")


def _ends(step: Value) -> list[Value]:
    """A step of a workflow's edge is a node, or a dict of routes."""
    return list(step.entries.values()) if type(step) is Map else shapes.field(step, "from_node", "to_node") or [step]
