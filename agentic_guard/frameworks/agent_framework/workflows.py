"""Workflows and orchestrations. Each node has an inbox and an outbox, and an edge joins two of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise, permutations, product

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Bound, Call, Const, Instance, Site, Slot, Value, join, named
from agentic_guard.ir import Step

_EDGES = (
    "add_edge",
    "add_fan_out_edges",
    "add_fan_in_edges",
    "add_switch_case_edge_group",
    "add_multi_selection_edge_group",
)
_MEMBERS = ("participants", "register_participants", "with_start_agent", "set_coordinator")
_MANAGERS = ("set_manager", "with_manager", "with_standard_manager", "with_orchestrator")
_EXECUTORS = ("AgentExecutor", "WorkflowExecutor", "FunctionExecutor")
_STARTS = ("set_start_executor", "WorkflowBuilder")
_MEETINGS = ("HandoffBuilder", "GroupChatBuilder", "MagenticBuilder")


@dataclass(slots=True, eq=False)
class Node:
    site: Site
    inbox: Slot = field(default_factory=lambda: Slot(UNNAMED))
    outbox: Slot = field(default_factory=lambda: Slot(UNNAMED))
    agents: list[Draft] = field(default_factory=list)


class Workflows:
    def __init__(self, scene: Scene, agents: Callable[[Value | None], list[Draft]]) -> None:
        self._scene = scene
        self._agents = agents
        self.nodes: dict[Call, dict[Value, Node]] = defaultdict(dict)
        """The nodes of each builder."""
        self.gaps: dict[Call, list[Step]] = defaultdict(list)
        """Those that the code does not show."""
        self._first: dict[Call, list[Node]] = defaultdict(list)
        self._registered: dict[tuple[Call, str | None], Value] = {}
        self._handlers: list[Value] = []
        self._state = Slot(UNNAMED)

    def share(self, call: Call) -> None:
        """What one step stores in the workflow's state, any other can read."""
        key = literal(call.argument(0, "key"))
        if key and call.leaf in ("set_state", "set_shared_state"):
            shapes.fill(self._state, named({key: join([call.argument(1, "value")])}))
        elif key and call.leaf in ("get_state", "get_shared_state"):
            self._scene.provenance.stands_for(call, shapes.at(self._state, key), *call.args[1:])

    def builder(self, value: Value | None) -> Call | None:
        calls = (call for call in shapes.calls_in(value) if call.leaf.endswith("Builder"))
        return next((call for call in calls if shapes.is_constructor(call, call.leaf)), None)

    def see(self, call: Call) -> None:
        if call.leaf in ("handler", "response_handler") and call.wraps:
            self._handlers.append(call.wraps)
        builder = self.builder(call)
        if builder is None:
            return
        if call.leaf.startswith("register_") and call.leaf not in _MEMBERS and call.args:
            self._registered[builder, shapes.text_of(call, "name", 1)] = call.args[0]
        elif call.leaf in _EDGES:
            ends = [call.argument(0, "source", "sources"), call.argument(1, "target", "targets", "cases")]
            _connect(product(*(self._nodes(builder, call, each) for each in ends)))
        elif call.leaf == "add_chain":
            _connect(pairwise(self._nodes(builder, call, call.argument(0, "executors"))))
        elif call.leaf in _STARTS:
            self._first[builder] += self._nodes(builder, call, call.argument("start_executor", "executor", 0))
        elif call is builder:
            self._gather(builder, call, *map(call.argument, ("participants", "manager_agent", "orchestrator_agent")))
        elif call.leaf in _MEMBERS:
            self._gather(builder, call, *call.arguments)
        elif call.leaf in _MANAGERS:
            self._gather(builder, call, *filter(self._agents, call.arguments))
        elif call.leaf == "with_request_info" and builder.leaf == "SequentialBuilder":
            # A person reads what these agents pass on before the next one starts.
            for node in self._nodes(builder, call, call.kwargs.get("agents")) or self.nodes[builder].values():
                node.outbox.values.clear()
        elif call.leaf in ("run", "run_stream"):
            for node in self._first[builder]:
                shapes.fill(node.inbox, call.argument(0, "message", "messages"))
            for node in self.nodes[builder].values():
                self._scene.provenance.stands_for(call, node.outbox)

    def _gather(self, builder: Call, call: Call, *given: Value | None) -> None:
        nodes = self._nodes(builder, call, *given)
        self._first[builder] += nodes
        if builder.leaf == "SequentialBuilder":
            _connect(pairwise(nodes))
        elif builder.leaf in _MEETINGS:
            _connect(permutations(self.nodes[builder].values(), 2))

    def _nodes(self, builder: Call, call: Call, *values: Value | None) -> list[Node]:
        found: list[Node] = []
        for item in shapes.flatten(*values):
            value = (
                join(shapes.field(item.value, "target")) if shapes.built(item.value, "Case", "Default") else item.value
            )
            value = self._registered.get((builder, literal(value)), value)
            if value not in self.nodes[builder]:
                # Reading a node runs its handlers, and the calls that follow this one are seen meanwhile.
                self.nodes[builder][value] = Node(call.site)
                self._read(builder, value, self.nodes[builder][value])
            found.append(self.nodes[builder][value])
        return found

    def _read(self, builder: Call, value: Value, node: Node) -> None:
        scene, site = self._scene, node.site
        if function_of(value) and type(value) is not Instance and not scene.trace.parameters(value):  # A factory.
            value = scene.once(self, value, list).result
        if executors := shapes.built(value, *_EXECUTORS):
            value = join(call.argument(0, "agent", "workflow", "func") for call in executors)
        node.agents = self._agents(value)
        shapes.fill(node.outbox, *(each.output for each in node.agents))
        handlers: list[Value] = [value] if function_of(value) and type(value) is not Instance else []
        if type(value) is Instance:
            methods = (each for each in self._handlers if getattr(function_of(each), "owner", None) in value.cls.mro)
            handlers = [Bound(each, (value,)) for each in methods]
        for handler in handlers:
            run = scene.once(node, handler, lambda: [node.inbox, Slot(UNNAMED), Slot(UNNAMED)])
            sent = (
                call.argument(0, "message", "output")
                for call in run.calls
                if call.leaf in ("send_message", "yield_output")
            )
            shapes.fill(node.outbox, *sent)
        if not node.agents and not handlers:
            shapes.fill(node.outbox, node.inbox)
            if type(value) not in (Instance, Const):
                self.gaps[builder].append(Step(site.location, f"those of a step beside it, {shapes.describe(value)}"))


def _connect(edges: Iterable[tuple[Node, ...]]) -> None:
    for sender, receiver in edges:
        shapes.fill(receiver.inbox, sender.outbox)
