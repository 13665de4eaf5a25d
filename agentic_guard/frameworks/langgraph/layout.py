"""The nodes and edges of a hand-built graph."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from agentic_guard.analysis import shapes
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.frameworks.langgraph.runs import TOOL_NODES
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import Call, Const, Entry, Map, Seq, Site, Symbol, Value

START, END = "__start__", "__end__"


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    name: str
    action: Value
    call: Call

    @property
    def site(self) -> Site:
        return self.call.site


@dataclass(frozen=True, slots=True, eq=False)
class Router:
    source: str
    action: Value
    paths: Value | None
    call: Call


def node_name(value: Value | None) -> str | None:
    if isinstance(value, Symbol) and value.leaf in ("START", "END"):
        return START if value.leaf == "START" else END
    return literal(value)


@dataclass(slots=True)
class Layout:
    nodes: list[Node] = field(default_factory=list)
    edges: list[tuple[str | None, str | None]] = field(default_factory=list)
    """None stands for a name that the code does not show."""
    routers: list[Router] = field(default_factory=list)
    _entries: dict[tuple[Site, str | None], Entry] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(node.name for node in self.nodes))

    def see(self, call: Call) -> None:
        # `self.graph` holds every graph that it was given, so the lines that build a later one come here again.
        if self._entries.setdefault((call.site, node_name(call.argument(0))), call.entry) is not call.entry:
            return
        match call.leaf:
            case "add_node":
                self._add(call.argument(0, "node"), call.argument(1, "action"), call)
            case "add_sequence":
                listed = call.argument(0, "nodes")
                items = listed.items if type(listed) is Seq else []
                pairs = (each.items if type(each) is Seq and len(each.items) == 2 else (each, None) for each in items)
                names = [self._add(first, second, call) for first, second in pairs]
                self.edges += pairwise(names)
            case "add_edge":
                ends = [node_name(each) for each in shapes.narrow(call.argument(1, "end_key"))]
                self.edges += [
                    (node_name(each.value), end)
                    for each in shapes.flatten(call.argument(0, "start_key"))
                    for end in ends
                ]
            case "set_entry_point":
                self.edges.append((START, node_name(call.argument(0, "key"))))
            case "add_conditional_edges" if action := call.argument(1, "path", "condition"):
                paths = call.argument(2, "path_map", "conditional_edge_mapping")
                for source in shapes.narrow(call.argument(0, "source", "start_key")):
                    self.routers.append(Router(node_name(source) or START, action, paths, call))
            case "set_conditional_entry_point" if action := call.argument(0, "path"):
                self.routers.append(Router(START, action, call.argument(1, "path_map"), call))

    def _add(self, first: Value | None, action: Value | None, call: Call) -> str | None:
        name = node_name(first) if action else None
        action = action or first
        if action is None:
            return None
        if name is None and action is first:
            function, made = function_of(action), next(shapes.calls_in(action), None)
            default = "tools" if shapes.built(action, *TOOL_NODES) else None
            name = function.name if function else (made and shapes.text_of(made, "name")) or default
        self.nodes.append(Node(name or f"node {len(self.nodes) + 1}", action, call))
        return name

    def after(self, name: str) -> list[str]:
        """Where the fixed edges from a node lead."""
        ends = [end for start, end in self.edges if start in (name, None)]
        return self.names if None in ends else [end for end in ends if end]

    def chosen(self, choices: Iterable[Value], paths: Value | None, scenario: Naming) -> list[str]:
        """The nodes that a router's result or a `goto` can name."""
        mapped = {
            key.value if type(key) is Const else node_name(key): node_name(to) for key, to in shapes.mapping(paths)
        }
        is_map = any(type(each) is Map for each in shapes.narrow(paths))
        listed = list(mapped.values()) if is_map else [node_name(each.value) for each in shapes.flatten(paths)]
        anywhere = [name for name in listed if name] if listed and None not in listed else self.names
        found: list[str] = []
        for item in shapes.flatten(*choices):
            value = item.value
            if type(value) is Call and value.leaf == "Send":
                found += [name] if (name := node_name(value.argument(0, "node"))) else anywhere
                continue
            key = value.value if type(value) is Const else node_name(value) or scenario.text(value)
            if key is None:
                found += anywhere
            elif is_map and key in mapped:
                found += [target] if (target := mapped[key]) else anywhere
            else:
                found.append(str(key))
        return found


def commands(result: Value) -> list[Call]:
    found = (item.value for item in shapes.flatten(result))
    return [each for each in found if type(each) is Call and each.leaf == "Command"]


def default_choice(router: Router) -> Value | None:
    """What a router returns if it is not the project's own function."""
    if isinstance(router.action, Symbol) and router.action.leaf == "tools_condition":
        return Seq([Const("tools"), Const(END)])
    return None if function_of(router.action) else router.action
