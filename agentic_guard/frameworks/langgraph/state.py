"""Running a graph's nodes, and passing what each writes to those that come after it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, ModelCall
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph.layout import START, Layout, Node, Router, commands, default_choice
from agentic_guard.frameworks.langgraph.runnables import Runnables
from agentic_guard.frameworks.langgraph.runs import TOOL_NODES, Runs
from agentic_guard.interpret.logic import constants
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import NOTHING, UNNAMED, Call, Class, Instance, Map, Slot, Value, join, named


@dataclass(slots=True, eq=False)
class Visit:
    """One node or router, run once on a symbolic state."""

    view: Slot
    """All that the state can hold when it starts."""
    result: Value = NOTHING
    calls: list[Call] = field(default_factory=list)
    writes: Slot = field(default_factory=lambda: Slot(UNNAMED))
    agents: list[Draft] = field(default_factory=list)
    """The agents that it is, if it is no function."""


class State:
    def __init__(self, scene: Scene, runs: Runs, runnables: Runnables, draft: Draft, layout: Layout) -> None:
        self._scene = scene
        self._runs = runs
        self._runnables = runnables
        self._draft = draft
        self._layout = layout
        self.visits: dict[Node | Router, Visit] = {}
        self.successors: dict[str, list[str]] = {}
        self.rehearsals: dict[tuple[Hashable, str | None], tuple[Naming, Run]] = {}
        """By action and state, and by tool if the action looks at the tool's name."""

    def arguments(self, action: Value, state: Value) -> list[Value]:
        parameters = self._scene.trace.parameters(action)
        return [state, *(self._runs.injected(self._draft, each) for each in parameters[1:])][: len(parameters)]

    def settings(self) -> dict[Hashable, Value]:
        """The lists in the state that keep the schema's default, since no node or run gives them another."""
        schema = self._draft.call.argument(0, "state_schema")
        defaults = schema.attributes if type(schema) is Class else {}
        return {
            key: value
            for key, value in defaults.items()
            if constants(value) and all(each is value for each in shapes.field(self._draft.output, key))
        }

    def models(self, node: Node) -> list[ModelCall]:
        known = self._scene.model_calls
        return [known[call] for call in self.visits[node].calls if call in known]

    def update(self, handoffs: list[Call]) -> None:
        """Run what is new, and connect everything. `handoffs` are the commands that inner agents send upwards."""
        layout = self._layout
        while len(self.visits) < len(layout.nodes) + len(layout.routers):  # A node can add another.
            steps: list[Node | Router] = [*layout.nodes, *layout.routers]
            for step in steps:
                if step not in self.visits:
                    self._visit(step)
        self.successors = {name: self._next(name, handoffs) for name in (START, *layout.names)}
        sends = [call for each in self.visits.values() for call in each.calls if call.leaf == "Send"]
        sent = {shapes.text_of(call, 0, "node") for call in sends}
        stepped = {name for each in layout.names for name in layout.after(each)} | set(layout.after(START))
        persists = any(
            shapes.is_given(each.argument(0, "checkpointer")) for each in self._runs.uses[self._draft].builds
        )
        reached = {name: self.reachable(name) for name in layout.names}
        for step, visit in self.visits.items():
            name = step.name if isinstance(step, Node) else step.source
            shapes.fill(
                visit.view, *(call.argument(1, "arg") for call in sends if shapes.text_of(call, 0, "node") == name)
            )
            if isinstance(step, Node) and name in sent and name not in stepped:
                continue  # It gets its payload, and not the state.
            earlier = (
                node
                for node in layout.nodes
                if persists or name in reached[node.name] or (isinstance(step, Router) and node.name == name)
            )
            shapes.fill(visit.view, self._draft.given, *(self.visits[node].writes for node in earlier))
        shapes.fill(self._draft.output, self._draft.given, *(self.visits[node].writes for node in layout.nodes))

    def reachable(self, start: str) -> list[str]:
        found = list(dict.fromkeys(self.successors.get(start, ())))
        for name in found:
            found += [each for each in dict.fromkeys(self.successors.get(name, ())) if each not in found]
        return found

    def _visit(self, step: Node | Router) -> None:
        visit = self.visits[step] = Visit(Slot(UNNAMED, annotation=self._draft.call.argument(0, "state_schema")))
        state = named({}, spread=[visit.view])
        for action in shapes.narrow(step.action):
            if agents := self._runs.agents(action):
                visit.agents += agents
                for agent in agents:
                    self._runs.give(agent, visit.view, step.call.site)
                    shapes.fill(visit.writes, agent.output)
            elif function_of(action):
                run = self._scene.trace.call(action, self.arguments(action, state), time=step.call.time)
                self._scene.catch_up()
                visit.result = join([visit.result, run.result])
                visit.calls += run.calls
            elif isinstance(step, Node) and not shapes.built(action, *TOOL_NODES):
                first = len(self._scene.trace.calls)
                shapes.fill(visit.writes, self._runnables.apply(action, state, step.call))
                visit.calls += [step.call, *self._scene.trace.calls[first:]]
        for each in shapes.narrow(visit.result):
            updates = [call.kwargs.get("update") for call in commands(each)]
            shapes.fill(visit.writes, *updates or [named(each.fields) if type(each) is Instance else each])
        # A list or dict in the state can be changed in place.
        for key, member in (visit.view.members or {}).items():
            shapes.fill(visit.writes, *(Map({key: store.value}) for store in member.stores or ()))

    def _next(self, name: str, handoffs: list[Call]) -> list[str]:
        layout, anyone = self._layout, Naming(None)
        found = layout.after(name)
        for step, visit in self.visits.items():
            if isinstance(step, Router) and step.source == name:
                found += layout.chosen([default_choice(step) or visit.result], step.paths, anyone)
            elif isinstance(step, Node) and step.name == name:
                inner = handoffs if visit.agents or any(call in self._scene.runs for call in visit.calls) else []
                gotos = [each for call in (*commands(visit.result), *inner) if (each := call.kwargs.get("goto"))]
                found += layout.chosen(gotos, step.call.kwargs.get("destinations"), anyone)
        return found
