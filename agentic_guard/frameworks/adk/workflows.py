"""A `Workflow`: each node is given the output of the one before it, and nothing else."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Feed
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Seq, Slot, Value, join

_WRAPPERS = ("FunctionNode", "node")


def steps(workflow: Call) -> list[Value]:
    return [node for chain in _chains(workflow) for step in chain for node in step]


def _chains(workflow: Call) -> Iterator[list[list[Value]]]:
    """An edge is a tuple of steps or an `Edge`. A step is a node, a tuple of nodes or a dict of routes."""
    lists = (each for each in shapes.narrow(workflow.kwargs.get("edges")) if type(each) is Seq)
    for edge in (edge for each in lists for item in each.items for edge in shapes.narrow(item)):
        chain = edge.items if type(edge) is Seq else shapes.field(edge, "from_node", "to_node")
        routed = ([node for _, node in shapes.mapping(step)] or [step] for step in chain)
        yield [[item.value for item in shapes.flatten(*step)] for step in routed]


def run(scene: Scene, workflow: Call, context: Value, agents: Callable[[Value], list[Draft]]) -> Iterator[Feed]:
    """Run the nodes that are functions, and say what each agent is given."""
    inboxes: dict[Value, Slot] = defaultdict(lambda: Slot(UNNAMED))
    outputs: dict[Value, Value] = {}
    for node in dict.fromkeys(steps(workflow)):
        inbox, inner = inboxes[node], join([node, *(e.argument("func", 0) for e in shapes.built(node, *_WRAPPERS))])
        if drafts := agents(inner):
            outputs[node] = join(each.output for each in drafts)
            yield from (Feed(each.context, inbox, workflow.site) for each in drafts)
        elif function_of(inner):
            given = {each.name: context if each.name == "ctx" else inbox for each in scene.trace.parameters(inner)}
            outputs[node] = scene.once(workflow, inner, list, workflow.time, given).result
    for chain in _chains(workflow):
        for sender, receiver in (pair for one, other in pairwise(chain) for pair in product(one, other)):
            shapes.fill(inboxes[receiver], outputs.get(sender, inboxes[sender]))
