"""Whether a model's request can come to the node that runs it, found by rehearsing the nodes in between."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence

from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph.breakpoints import Stops
from agentic_guard.frameworks.langgraph.layout import END, Layout, Node, Router, commands, default_choice
from agentic_guard.frameworks.langgraph.state import State
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import NONE, UNNAMED, Call, Const, Function, Map, Seq, Slot, Value, join, options

Does = Callable[[Node, Sequence[Call]], bool]
"""Whether a node that makes these calls has the effect."""

_MAX_VISITS = 6
_NO_STOPS = Stops()


class Walk:
    def __init__(self, scene: Scene, layout: Layout, state: State, askers: Collection[str], does: Does) -> None:
        self._scene = scene
        self._layout = layout
        self._state = state
        self._askers = askers
        self._does = does
        self._settings: dict[Hashable, Value] | None = None
        self.passed: dict[Node, Run] = {}
        """The nodes of the project that the last walk went through."""

    def arrives(self, scenario: Naming, stops: Stops = _NO_STOPS) -> bool:
        pending: list[tuple[str, Map]] = [(name, Map({})) for name in self._askers]
        visits: Counter[str] = Counter()
        self.passed = {}
        for name, known in pending:
            visits[name] += 1
            for node in (each for each in self._layout.nodes if each.name == name and visits[name] <= _MAX_VISITS):
                run = self._rehearse(node.action, known, scenario)
                if self._does(node, run.calls if run else ()):
                    return True
                if run:
                    self.passed[node] = run
                if name in stops.after or (run and not run.returns):
                    continue
                for result in options(run.result) if run else [NONE]:
                    after = Map({}) if name in self._askers else _updated(known, result)
                    # Another turn of the model is another request.
                    onward = [each for each in self._next(node, result, after, scenario) if each not in self._askers]
                    pending += [(each, after) for each in dict.fromkeys(onward) if each not in (END, *stops.before)]
        return False

    def _next(self, node: Node, result: Value, known: Map, scenario: Naming) -> list[str]:
        layout = self._layout
        gotos = [each for call in commands(result) if (each := call.kwargs.get("goto"))]
        found = layout.after(node.name) + layout.chosen(gotos, node.call.kwargs.get("destinations"), scenario)
        for router in layout.routers:
            if router.source == node.name:
                found += layout.chosen(self._choices(router, known, scenario), router.paths, scenario)
        return found

    def _choices(self, router: Router, known: Map, scenario: Naming) -> list[Value]:
        if run := self._rehearse(router.action, known, scenario):
            decided = ((each, self._scene.gates.truth(each, scenario)) for each in options(run.result))
            return [each if answer is None else Const(answer) for each, answer in decided]
        return [default_choice(router) or NONE]

    def _rehearse(self, action: Value, known: Map, scenario: Naming) -> Run | None:
        function = function_of(action)
        if function is None:
            return None
        # The walks for a graph's sinks mostly pass the same nodes in the same state.
        runs, key = self._state.rehearsals, (action, *known.entries.items(), scenario.manner)
        if (done := runs.get((key, None)) or runs.get((key, scenario.tool))) is None:
            own = scenario.fresh()
            done = own, self._call(action, function, known, own)
            runs[key, scenario.tool if own.was_named else None] = done
        scenario.absorb(done[0])
        return done[1]

    def _call(self, action: Value, function: Function, known: Map, scenario: Naming) -> Run:
        self._settings = self._state.settings() if self._settings is None else self._settings
        state = Map(self._settings | known.entries, spread=[Slot(UNNAMED)])
        return self._scene.trace.call(
            action, self._state.arguments(action, state), time=function.time, scenario=scenario
        )


def _updated(known: Map, result: Value) -> Map:
    update = join([call.kwargs.get("update") for call in commands(result)] or [result])
    entries = dict(known.entries)
    for key, value in update.entries.items() if type(update) is Map else ():
        if key != "messages":
            entries[key] = value
        elif type(value) is Call or (type(value) is Seq and value.items and value.exact):
            entries[key] = value if type(value) is Seq else Seq([value])
    return Map(entries)
