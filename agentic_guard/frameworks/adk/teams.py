"""Containers and sub-agents: who sees whose part of the conversation."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations, product

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Hop
from agentic_guard.frameworks.adk.workflows import steps
from agentic_guard.interpret.values import Call, Instance, Seq, Value

CONTAINERS = ("SequentialAgent", "ParallelAgent", "LoopAgent", "BaseAgent", "Workflow")
_ORDERS: dict[str, Callable[[list[Call], int], Iterable[tuple[Call, ...]]]] = {
    "SequentialAgent": combinations,
    "LoopAgent": permutations,
    "BaseAgent": permutations,
}


class Teams:
    def __init__(self, drafts: dict[Call, Draft]) -> None:
        self._drafts = drafts
        self.containers: list[Call] = []

    def _nodes(self, *values: Value | None) -> list[Call]:
        found = (item.value.base if type(item.value) is Instance else item.value for item in shapes.flatten(*values))
        return [each for each in found if type(each) is Call and (each in self._drafts or each.leaf in CONTAINERS)]

    def _children(self, node: Call) -> list[Call]:
        # A subclass of `BaseAgent` can run any agent that it is given.
        held = [*node.arguments, *node.owner.fields.values()] if node.leaf == "BaseAgent" and node.owner else []
        return list(dict.fromkeys(self._nodes(*shapes.setting(node, "sub_agents"), *steps(node), *held)))

    def strangers(self, draft: Draft) -> list[Value]:
        """The agents that share its conversation, and that the code does not show."""
        holders = [draft.call, *(each for each in self.containers if draft in self.leaves(each))]
        listed = shapes.flatten(*(each for holder in holders for each in shapes.setting(holder, "sub_agents")))
        return [item.value for item in listed if not self._nodes(item.value)]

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
            site = call.place("sub_agents")
            for child in self.leaves(Seq([*self._children(call)])):
                yield parent, parent.hop_to(child, site, "transfer", "can transfer to")
                if not shapes.is_constant(child.call.kwargs.get("disallow_transfer_to_parent"), True):
                    yield child, child.hop_to(parent, site, "transfer", "hands the conversation back to")

    def _order(self, container: Call) -> Iterable[tuple[Call, ...]]:
        """The pairs of children in which the second sees what the first has."""
        pairs = _ORDERS.get(container.leaf)
        return pairs(self._children(container), 2) if pairs else ()
