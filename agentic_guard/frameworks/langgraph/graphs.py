"""A hand-built `StateGraph` as one agent: its models, its tools, and the gates between them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Held, ModelCall, Profile
from agentic_guard.analysis.effects import Effects
from agentic_guard.analysis.messages import model_prompts
from agentic_guard.analysis.provenance import Root
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals, fixes
from agentic_guard.frameworks.langgraph.breakpoints import Breakpoints
from agentic_guard.frameworks.langgraph.facts import waiting
from agentic_guard.frameworks.langgraph.layout import Layout, Node
from agentic_guard.frameworks.langgraph.runnables import Runnables
from agentic_guard.frameworks.langgraph.runs import TOOL_NODES, Runs, is_ours
from agentic_guard.frameworks.langgraph.state import State
from agentic_guard.frameworks.langgraph.tools import RUNS_TOOL, Tools
from agentic_guard.frameworks.langgraph.walk import Does, Walk
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import Call, Input, OneOf, Operation, Symbol, named
from agentic_guard.ir import FalseGate, Placement, Step


class Graphs:
    def __init__(self, scene: Scene, runs: Runs, tools: Tools, runnables: Runnables) -> None:
        self._parts = scene, runs, tools, runnables
        self._graphs: dict[Draft, Graph] = {}
        self._handoffs: list[Call] = []

    def see(self, call: Call) -> None:
        scene, runs, tools, runnables = self._parts
        if (
            is_ours(call)
            and shapes.is_constructor(call, "StateGraph", "MessageGraph", "Graph")
            and call.package == "langgraph"
        ):
            draft, layout = runs.add(call, None, self._describe), Layout()
            draft.output.values.clear()
            self._graphs[draft] = Graph(
                scene, runs, tools, runnables, draft, layout, State(scene, runs, runnables, draft, layout)
            )
        elif call.leaf == "Command" and "graph" in call.kwargs:
            self._handoffs.append(call)
        elif call.leaf.startswith(("add_", "set_")):
            for draft in runs.agents(call.receiver):
                if draft in self._graphs:
                    self._graphs[draft].layout.see(call)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        self._graphs[draft].state.update(self._handoffs)
        self._graphs[draft].describe(profile)

    def model_calls(self) -> set[Call]:
        return {call for graph in self._graphs.values() for each in graph.state.visits.values() for call in each.calls}


@dataclass(slots=True)
class Graph:
    scene: Scene
    runs: Runs
    tools: Tools
    runnables: Runnables
    draft: Draft
    layout: Layout
    state: State
    _names: dict[Symbol, set[str]] = field(default_factory=dict)

    def describe(self, profile: Profile) -> None:
        scene, nodes = self.scene, self.layout.nodes
        known = scene.model_calls
        models = [known[call] for each in self.state.visits.values() for call in each.calls if call in known]
        with scene.provenance.settled():
            for model in models if scene.explored else ():
                profile.contexts.append(model.context)
                profile.prompts += model_prompts(scene.provenance, model)
        for visit in self.state.visits.values():
            profile.members += [*visit.agents, *(each for call in visit.calls for each in scene.runs.get(call, ()))]
        executed = {node: self._executed(node, profile) for node in nodes}
        sinks = list(self._offered(executed, profile))
        if not scene.explored:
            return
        sinks += self._own_code(profile)
        profile.is_agent = bool(models or profile.members or profile.tools)
        for node in nodes:
            known_action = (
                function_of(node.action) or type(node.action) is Operation or shapes.built(node.action, *TOOL_NODES)
            )
            if not (known_action or self.state.visits[node].agents or self.state.models(node)):
                profile.unresolved.append(
                    Step(node.site.location, f"the node `{node.name}`: {shapes.describe(node.action)}")
                )
        breakpoints = Breakpoints(self.runs.uses[self.draft].builds, self.draft.runs, self.layout.names, profile)
        asks = any(scene.gates.questions(each.calls) for each in self.state.visits.values())
        for tool, askers, does in sinks:
            self._judge(tool, askers, does, asks, breakpoints, profile)
        breakpoints.note_doors([node.name for node in nodes if self.state.visits[node].agents])
        approvals.apply_run_callbacks(scene, self.draft.runs, profile)
        profile.unattended = self.runs.unattended(self.draft, static=bool(breakpoints))

    def _executed(self, node: Node, profile: Profile) -> list[Held]:
        """The tools of a `ToolNode` that a node is, or invokes."""
        invoked = [call.receiver for call in self.state.visits[node].calls if call in self.runnables.tool_runs]
        held = [each for value in (node.action, *invoked) for each in shapes.built(value, *TOOL_NODES, "ToolExecutor")]
        return self.tools.resolve(held, node.site, profile)

    def _offered(self, executed: dict[Node, list[Held]], profile: Profile) -> Iterator[tuple[Held, list[str], Does]]:
        """Add each model's tools. It can also call those that it is not offered, if its `ToolNode` has them."""
        binders = [
            (node, model)
            for node in self.layout.nodes
            for model in self.state.models(node)
            if model.call in self.runnables.bindings
        ]
        callers: dict[tuple[Node, ModelCall | None], dict[str, Held]] = {}
        for node, model in binders:
            for binding in self.runnables.bindings[model.call]:
                bound = self.tools.resolve([binding.tools], binding.call.place(0, "tools"), profile)
                callers.setdefault((node, model), {}).update((tool.name, tool) for tool in bound)
        for node in self.layout.nodes:
            for model, tool in self._dispatched(node):
                callers.setdefault((node, model), {}).setdefault(tool.name, tool)
        offered = {name for tools in callers.values() for name in tools}
        for doer, tools in executed.items():
            before = self._callers(doer, binders)
            for caller in before:
                held = callers.setdefault(caller, {})
                held.update((t.name, t) for t in tools if t.name in held or t.name not in offered or len(before) == 1)
                if tools and caller[1]:
                    shapes.fill(self.state.visits[doer].writes, named({"messages": caller[1].answer}))
        for (node, asker), held in callers.items():
            for each in held.values():
                tool = replace(each, context=asker.context if asker else None)
                profile.tools.append(tool)
                if tool.delegate and asker:
                    task, answer = self.draft.exchange(tool.delegate, tool.site, "agent as tool")
                    profile.hops += [replace(task, sender=asker.context), replace(answer, receiver=asker.context)]
                if self.scene.explored and self.scene.is_sink(tool):
                    yield tool, [node.name], self._runs_tool(tool, executed)

    def _dispatched(self, node: Node) -> Iterator[tuple[ModelCall, Held]]:
        """The tools among which a node's code picks by the words of a model that is bound to none."""
        unbound = {each.answer: each for each in self.state.models(node) if each.call not in self.runnables.bindings}
        runs = [call for call in self.state.visits[node].calls if call in self.runnables.tool_runs and unbound]
        for call in runs:
            given = call.argument(0, "input")
            if isinstance(given, Symbol | OneOf) and sum(each.site == call.site for each in runs) > 1:
                for root in self.scene.provenance.origins(given):
                    if type(root.symbol) is Input and root.symbol in unbound:
                        yield from ((unbound[root.symbol], tool) for tool in self.tools.invoked(call))

    def _callers(self, doer: Node, binders: list[tuple[Node, ModelCall]]) -> Sequence[tuple[Node, ModelCall | None]]:
        """The models whose requests come to a node: the nearest that have tools, else the nearest."""
        everyone = [(node, model) for node in self.layout.nodes for model in self.state.models(node)]
        for candidates in (binders, everyone):
            level, seen = [doer.name], {doer.name}
            while level:
                if found := [each for each in candidates if each[0].name in level]:
                    return found
                level = [
                    name for name, to in self.state.successors.items() if name not in seen and set(to) & set(level)
                ]
                seen.update(level)
        return binders or everyone or [(doer, None)]

    def _runs_tool(self, tool: Held, executed: dict[Node, list[Held]]) -> Does:
        body = self.scene.bodies.of(tool)
        own_sites = {call.site for call in body.run.calls if len(call.stack) == 1} if body else set()

        def does(node: Node, calls: Sequence[Call]) -> bool:
            if not function_of(node.action):
                return any(each.name == tool.name for each in executed[node])
            return any(call.site in own_sites or tool.name in self._invoked(call) for call in calls)

        return does

    def _invoked(self, call: Call) -> Collection[str]:
        """The names of the tools that a call runs."""
        if call.leaf not in RUNS_TOOL:
            return ()
        if (names := self._names.get(call.callee)) is None:
            names = self._names[call.callee] = {tool.name for tool in self.tools.invoked(call)}
        return names

    def _own_code(self, profile: Profile) -> Iterator[tuple[Held, list[str], Does]]:
        """Add the effects of the nodes' own code whose dangerous argument a model writes."""
        scene, held = self.scene, {tool.name for tool in profile.tools}
        bodies = {each.call.site for body in filter(None, map(scene.bodies.of, profile.tools)) for each in body.effects}
        writers = {model.answer: node.name for node in self.layout.nodes for model in self.state.models(node)}
        readers = {
            node: Effects(scene.provenance, scene.taxonomy, self.state.visits[node].calls, _is_model)
            for node in self.layout.nodes
        }
        with scene.provenance.settled():
            effects = {node: reader.all() for node, reader in readers.items()}
        for node, reader in readers.items():
            found: list[tuple[Held, Call, tuple[Root, ...]]] = []
            for effect in effects[node]:
                by_held_tool = effect.call.site in bodies or not held.isdisjoint(self._invoked(effect.call))
                if effect.level and effect.chosen and not by_held_tool:
                    found.append((Held(node.name, effect.call.site, effect=effect), effect.call, effect.chosen))
            for call in self.state.visits[node].calls:
                for tool in self.tools.invoked(call) if call in self.runnables.tool_runs else ():
                    roles = scene.classifier.roles(tool)
                    if roles.sink and roles.body and not roles.body.effects and tool.name not in held:
                        chosen = reader.chosen(
                            *(shapes.at(each, key) for each in call.args[:1] for key in roles.dangerous)
                        )
                        found.append((tool, call, chosen))
            for tool, call, chosen in found:
                for answer in dict.fromkeys(root.symbol for root in chosen):
                    if type(answer) is Input and type(answer.owner) is int:
                        profile.tools.append(sink := replace(tool, context=answer.owner))
                        yield sink, [writers.get(answer, node.name)], _makes(call)

    def _judge(
        self, tool: Held, askers: list[str], does: Does, asks: bool, breakpoints: Breakpoints, profile: Profile
    ) -> None:
        scene = self.scene
        doers = [node.name for node in self.layout.nodes if does(node, self.state.visits[node].calls)]
        tool.fix = fixes.for_graph(tool, next(iter(doers), "tools"))
        builds = tuple(each.site.location for each in self.runs.uses[self.draft].builds)
        plain = all(shapes.built(node.action, "ToolNode") for node in self.layout.nodes if node.name in doers)
        tool.placement = Placement(tuple(doers), builds, plain)
        if not asks and breakpoints.precede(doers) and set(askers).isdisjoint(doers):
            # Plain without a walk, which is costly.
            breakpoints.apply(tool, lambda _: True, askers, doers)
            return
        walk, known = Walk(scene, self.layout, self.state, askers, does), waiting(scene.taxonomy)
        if not doers or not (asks or breakpoints.are_meant) or not walk.arrives(Naming(tool.name, facts=known)):
            return
        passed = walk.passed
        if asks and (gate := scene.gates.asks(tool.name, walk.arrives, known)):
            profile.settle(tool, gate)
            return
        breakpoints.apply(tool, lambda stops: not walk.arrives(Naming(tool.name, facts=known), stops), askers, doers)
        for node, run in passed.items():
            for question in scene.gates.questions(run.calls)[:1] if node.name not in askers else ():
                if set(self.state.successors[node.name]) & set(doers):
                    problem = (
                        f"The node `{node.name}` asks a person, but after a refusal the graph still runs `{tool.name}`."
                    )
                    remedy = f"Route a refusal away from `{doers[0]}`, and remove any fixed edge that leads there."
                    profile.false_gates.append(
                        FalseGate(node.name, question.site.location, problem, remedy, (tool.name,))
                    )


def _is_model(root: Root) -> bool:
    return root.kind == "model"


def _makes(effect: Call) -> Does:
    return lambda node, calls: any(call.site == effect.site and call.stack == effect.stack for call in calls)
