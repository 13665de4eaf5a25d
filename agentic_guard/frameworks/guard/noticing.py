"""The outside text that reaches a guarded model, and that its guard does not know for what it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import IntEnum

from agentic_guard.analysis import shapes
from agentic_guard.analysis.bodies import Body
from agentic_guard.analysis.drafts import Draft, Held, Hop, Profile
from agentic_guard.analysis.provenance import Root
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.guard.wiring import Wirings
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.values import Call, Input, Seq, Site, Value, join
from agentic_guard.ir import Context, Flow, Intake, Step, System

_ASSISTANT = ("assistant", "ai")
_DELEGATIONS = ("agent as tool", "subagent")
_SHARED_HISTORY = ("handoff", "session", "thread", "supervisor", "swarm")


class Arrival(IntEnum):
    """What the receiver's guard knows of text from another context, from best to worst."""

    MARKED = 0
    """It takes the text for a source's."""
    CARRIED = 1
    """It knows what the sender's guard knew."""
    LOST = 2


class Noticing:
    def __init__(self, scene: Scene, profiles: dict[Draft, Profile], wirings: Wirings, system: System) -> None:
        self._scene = scene
        self._profiles = profiles
        self._wirings = wirings
        self._system = system
        self._owners = {each: draft for draft, held in profiles.items() for each in (draft.context, *held.contexts)}
        self._tools: dict[Context, list[Held]] = defaultdict(list)
        self._holders: dict[Body | None, list[Context]] = defaultdict(list)
        self._fed: dict[Context, list[tuple[Value, Site]]] = defaultdict(list)
        self._hops: dict[Context, list[Hop]] = defaultdict(list)
        for draft, profile in profiles.items():
            for tool in profile.tools:
                self._tools[tool.context or draft.context].append(tool)
                self._holders[scene.bodies.of(tool)].append(tool.context or draft.context)
            for feed in profile.feeds:
                self._fed[feed.context].append((feed.value, feed.site))
            for hop in profile.hops:
                self._hops[hop.receiver].append(hop)
        for model in scene.model_calls.values():
            self._fed[model.context].append((model.given, model.call.site))

    def bypasses(self) -> dict[Context, Intake]:
        sources = [each for each in self._system.intakes if each.kind == "source"]
        sources.sort(key=lambda each: -each.evidence.confidence.rank)
        reaching = _spread(sources, self._system.flows)
        unnoticed = [each for each in sources if not self._notices(each)]
        carrying = []
        for flow, arrival in self._flows():
            if arrival is Arrival.CARRIED:
                carrying.append(flow)
            elif arrival is Arrival.LOST and flow.sender in reaching:
                unnoticed.append(_moved(reaching[flow.sender], flow))
        return _spread(unnoticed, carrying)

    def _notices(self, intake: Intake) -> bool:
        context, place = intake.context, intake.steps[0].location
        tools = [each for each in self._tools[context] if (each.name, each.site.location) == (intake.name, place)]
        if tools or context not in self._wirings.contexts:
            return bool(tools) and all(map(self._taints, tools))
        roots = [
            root for value, _ in self._fed[context] for root in self._origins(value) if root.site.location == place
        ]
        return bool(roots) and all(self._is_declared(context, root) for root in roots)

    def _taints(self, tool: Held) -> bool:
        wiring = self._wirings.tools.get(tool)
        return wiring is not None and all(guard.role(tool).source for guard in wiring.guards)

    def _flows(self) -> Iterator[tuple[Flow, Arrival]]:
        """Each way into a guarded context. One that no rule here explains is lost on the guard."""
        guarded = self._wirings.contexts
        ways = {context: [*self._by_code(context), *self._by_framework(context)] for context in guarded}
        explained = {(flow.sender, flow.receiver) for found in ways.values() for flow, _ in found}
        yield from (way for found in ways.values() for way in found)
        yield from (
            (each, Arrival.LOST) for each in self._system.flows if (each.sender, each.receiver) not in explained
        )

    def _by_code(self, context: Context) -> Iterator[tuple[Flow, Arrival]]:
        draft, guarded = self._owners[context], self._wirings.contexts
        is_graph = context != draft.context and not guarded[context].sees_model
        # Within one run of a graph nothing is lost. The app can still give an answer to the next run as the user's.
        inputs = [(shapes.at(run.args[0], "messages"), run.site) for run in draft.runs if is_graph and run.args]
        for value, site in (*self._fed[context], *inputs):
            for item in shapes.flatten(value):
                for root in self._origins(item.value):
                    for sender in self._senders(root):
                        if self._is_declared(context, root):
                            arrival = Arrival.MARKED
                        elif is_graph and self._owners.get(sender) is draft and (value, site) not in inputs:
                            arrival = Arrival.CARRIED
                        elif root.kind != "model":  # A tool passes its argument to the agent that it runs.
                            arrival = Arrival.CARRIED if sender in guarded else Arrival.LOST
                        else:
                            arrival = (
                                self._in_history(sender, context) if self._is_message(item.value) else Arrival.LOST
                            )
                        step = Step(site.location, f"the output of `{root.label}` is passed to `{draft.name}`")
                        yield Flow(sender, context, step), arrival

    def _by_framework(self, context: Context) -> Iterator[tuple[Flow, Arrival]]:
        draft, tools = self._owners[context], self._tools[context]
        for hop in self._hops[context]:
            flow = Flow(hop.sender, context, Step(hop.site.location, hop.message))
            callers = [each for each in tools if each.delegate and each.delegate.context == hop.sender]
            if hop.kind == "subagent" and context == draft.context:
                callers = [each for each in tools if each.name == "task"]
            if hop.kind in _SHARED_HISTORY:
                yield flow, self._in_history(hop.sender, context)
            elif hop.kind not in _DELEGATIONS or not (callers or hop.sender in self._wirings.contexts):
                yield flow, Arrival.LOST
            elif callers and draft.framework == "langgraph":
                yield flow, max(self._as_result(hop.sender, context, each) for each in callers)
            else:
                yield flow, Arrival.CARRIED
        for tool in tools:
            body = self._scene.bodies.of(tool)
            for root in self._origins(body.run.result) if body else ():
                step = Step(root.site.location, f"`{tool.name}` returns the text of `{root.label}`")
                for sender in self._senders(root):
                    if sender != context:
                        yield Flow(sender, context, step), self._as_result(sender, context, tool)

    def _in_history(self, sender: Context, receiver: Context) -> Arrival:
        if sender in self._wirings.contexts:
            return Arrival.CARRIED
        return Arrival.MARKED if self._wirings.contexts[receiver].sees_model else Arrival.LOST

    def _as_result(self, sender: Context, receiver: Context, tool: Held) -> Arrival:
        if self._taints(tool):
            return Arrival.MARKED
        inner, outer = self._wirings.contexts.get(sender), self._wirings.contexts[receiver]
        return Arrival.CARRIED if inner and inner.guards == outer.guards else Arrival.LOST

    def _is_message(self, item: Value) -> bool:
        """Whether a model's text stays a model's message, and is not put into the user's."""
        if type(item) is Seq:
            return bool(item.items) and literal(item.items[0]) in _ASSISTANT
        if type(item) is Call and (item in self._scene.model_calls or item.leaf in ("to_input_list", "to_state")):
            return True
        if type(item) is Call and item.leaf == "AIMessage":
            return True
        is_assistants = shapes.is_constant(join(shapes.field(item, "role")), *_ASSISTANT)
        return type(item) is Input or is_assistants or shapes.last_key(item) == "messages"

    def _is_declared(self, context: Context, root: Root) -> bool:
        """Whether every run that is given this text has a `guard_run` that was told of it."""
        draft = self._owners[context]
        runs = self._profiles[draft].started_by or draft.runs

        def holds(values: Iterable[Value | None]) -> bool:
            return any(each.symbol is root.symbol for value in values for each in self._origins(value))

        def declares(run: Call) -> bool:
            # A condition of the text's own, or of the run's, leaves no way round the declaration.
            implied = {*run.conditions, *(root.symbol.conditions if type(root.symbol) is Call else ())}
            lists = self._declarations(run)
            return bool(lists) and all(
                holds(item.value for item in shapes.flatten(each) if implied.issuperset(item.conditions))
                for each in lists
            )

        given = [run for run in runs if holds(run.args[:2]) or holds([run.kwargs.get("input")])]
        # A node never hears of a turn in which no tool was called, so the later turns must declare the text too.
        remembers = self._wirings.contexts[context].sees_model
        return bool(runs) and all(map(declares, (given if remembers else ()) or runs))

    def _declarations(self, run: Call) -> list[Value | None]:
        """Each list that the run's `guard_run` may have been started with."""
        settings = join(shapes.field(run.argument(1, "config"), "configurable"))
        found: list[Value | None] = []
        for start in shapes.narrow(join([run.kwargs.get("guard_run"), *shapes.field(settings, "guard_run")])):
            if type(start) is not Call or (start.package, start.leaf) != ("agentic_guard", "start"):
                return []
            found += shapes.narrow(start.argument(1, "untrusted")) or [None]
        return found

    def _origins(self, value: Value | None) -> list[Root]:
        return self._scene.provenance.origins(value)

    def _senders(self, root: Root) -> list[Context]:
        owner = root.symbol.owner if isinstance(root.symbol, Input) else None
        return self._holders[owner] if isinstance(owner, Body) else [owner] if type(owner) is int else []


def _moved(intake: Intake, flow: Flow) -> Intake:
    return replace(intake, context=flow.receiver, steps=(*intake.steps, flow.step))


def _spread(intakes: list[Intake], flows: Iterable[Flow]) -> dict[Context, Intake]:
    onward: dict[Context, list[Flow]] = defaultdict(list)
    for flow in flows:
        onward[flow.sender].append(flow)
    found: dict[Context, Intake] = {}
    queue = list(intakes)
    for intake in queue:
        if found.setdefault(intake.context, intake) is intake:
            queue += [_moved(intake, flow) for flow in onward.pop(intake.context, ())]
    return found
