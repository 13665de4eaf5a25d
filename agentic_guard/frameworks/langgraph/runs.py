"""What each agent is run with, and how its pauses are resumed."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import permutations

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Describe, Draft, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.strings import is_string
from agentic_guard.interpret.trace import Parameter
from agentic_guard.interpret.values import UNNAMED, Call, Input, Site, Slot, Value, join, named
from agentic_guard.ir import FalseGate

INVOKING = frozenset(
    ["invoke", "ainvoke", "stream", "astream", "astream_events", "astream_log", "batch", "abatch", "run", "arun"]
)
TOOL_NODES = ("ToolNode", "GuardedToolNode")


def is_ours(call: Call) -> bool:
    return call.package.startswith(("langgraph", "langchain", "deepagents"))


def store(site: Site) -> Input:
    """Long-term memory, under a name that the taxonomy knows."""
    return Input("langgraph.store", "unseen", "store", site)


@dataclass(slots=True)
class Use:
    """All that the program gives one agent."""

    inputs: dict[Value, Site] = field(default_factory=dict)
    config: Slot = field(default_factory=lambda: Slot(UNNAMED))
    context: Slot = field(default_factory=lambda: Slot(UNNAMED))
    builds: list[Call] = field(default_factory=list)
    """The calls that take its checkpointer and breakpoints: a factory, or `compile`."""
    updates: list[Call] = field(default_factory=list)


class Runs:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._drafts: dict[Call, Draft] = {}
        self.uses: dict[Draft, Use] = {}

    def add(self, call: Call, name: str | None, describe: Describe) -> Draft:
        draft = self._drafts[call] = self._scene.add(call, "langgraph", name, describe)
        self.uses[draft] = Use()
        return draft

    def alias(self, call: Call, draft: Draft) -> None:
        self._drafts[call] = draft

    def agents(self, value: Value | None) -> list[Draft]:
        """The agents that a value is, under any wrappers. What a run returns is none."""
        found: dict[Draft, None] = {}
        for each in shapes.narrow(value):
            nearest = next((c for c in shapes.calls_in(each) if c in self._drafts or c.leaf in INVOKING), None)
            if nearest in self._drafts:
                found[self._drafts[nearest]] = None
        return list(found)

    def see(self, call: Call) -> None:
        if call.leaf == "Command" and is_ours(call):
            for answer in shapes.narrow(call.kwargs.get("resume")):
                row = self._scene.taxonomy.approval(answer.name) if type(answer) is Call else None
                self._scene.gates.resumed_with_text |= is_string(answer) or bool(row and row.answer == "text")
        elif call.leaf == "compile":
            for draft in self.agents(call.receiver):
                self.uses[draft].builds.append(call)
                if draft.name in (draft.call.variable, draft.call.leaf):
                    draft.name = shapes.text_of(call, "name") or call.variable or draft.name
        elif call.leaf in ("update_state", "aupdate_state"):
            for draft in self.agents(call.receiver):
                self.uses[draft].updates.append(call)
                self.give(draft, call.argument(1, "values"), call.site)
        elif call.leaf in ("get_state", "aget_state"):
            for draft in self.agents(call.receiver):
                self._scene.provenance.stands_for(call, named({"values": draft.output}))

    def ran(self, call: Call, draft: Draft, given: Value) -> None:
        self._scene.ran(call, draft)
        use = self.uses[draft]
        shapes.fill(use.config, call.argument(1, "config"))
        shapes.fill(use.context, call.kwargs.get("context"))
        for each in shapes.narrow(given):
            is_command = type(each) is Call and each.leaf == "Command"
            self.give(draft, next(iter(shapes.field(each, "update")), None) if is_command else each, call.site)

    def give(self, draft: Draft, value: Value | None, site: Site) -> None:
        if value is not None and shapes.is_given(value):
            self.uses[draft].inputs.setdefault(value, site)
            shapes.fill(draft.given, value)

    def injected(self, draft: Draft, parameter: Parameter) -> Value:
        """A parameter of a node or a prompt, after the state."""
        use, memory = self.uses[draft], store(parameter.site)
        known = {"config": use.config, "store": memory, "runtime": named({"context": use.context, "store": memory})}
        return known.get(parameter.name) or parameter.default or parameter.input("unseen")

    def finish(self) -> None:
        for draft, use in self.uses.items():
            for slot, label in ((draft.given, "state"), (use.config, "config"), (use.context, "context")):
                if not use.inputs and not slot.values:
                    shapes.fill(slot, Input(UNNAMED, "unseen", label, draft.call.site))

    def unattended(self, draft: Draft, *, static: bool) -> FalseGate | None:
        """The app's own code that resumes every pause. A `static` breakpoint takes no answer."""
        answers: dict[Call, list[Value]] = {}
        for run in draft.runs:
            given = run.argument(0, "input")
            if shapes.is_constant(given, None) or shapes.built(given, "Command"):
                answers[run] = [] if static else shapes.field(given, "resume")
        starts = [run for run in draft.runs if run not in answers]
        steps = self.uses[draft].updates
        gates = self._scene.gates
        if not answers or not all(gates.is_automatic(run, starts, *each, steps=steps) for run, each in answers.items()):
            return None
        problem = "The app resumes every pause, and no person's refusal can stop it."
        remedy = "Ask a person, and resume only if they agree." if static else "Resume with a person's answer."
        return FalseGate("resume", next(iter(answers)).site.location, problem, remedy)

    def join(self, profiles: dict[Draft, Profile]) -> None:
        threads: dict[Hashable, dict[Draft, Call]] = defaultdict(dict)
        for draft, use in self.uses.items():
            savers = [each for build in use.builds for each in shapes.narrow(build.kwargs.get("checkpointer"))]
            for saver in filter(shapes.is_given, savers):
                for run in draft.runs:
                    configurable = join(shapes.field(run.argument(1, "config"), "configurable"))
                    for thread in shapes.field(configurable, "thread_id"):
                        threads[saver, literal(thread) or thread][draft] = run
        for users in threads.values():
            for one, other in permutations(users, 2):
                profiles[one].hops.append(one.hop_to(other, users[other].site, "thread", "shares a thread with"))
