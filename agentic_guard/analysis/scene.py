"""One group of modules under analysis, as framework modules see it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from agentic_guard.analysis.bodies import Bodies
from agentic_guard.analysis.classify import Classifier
from agentic_guard.analysis.drafts import Describe, Draft, Held, ModelCall, Profile
from agentic_guard.analysis.gates import Gates
from agentic_guard.analysis.handlers import Handlers
from agentic_guard.analysis.interceptors import Interceptors
from agentic_guard.analysis.provenance import Provenance, short
from agentic_guard.analysis.servers import Servers, calls_listed_tool
from agentic_guard.analysis.shapes import calls_in, narrow
from agentic_guard.interpret.machine import Names
from agentic_guard.interpret.trace import Run, Trace, function_of
from agentic_guard.interpret.values import UNNAMED, Call, Input, Seq, Site, Value
from agentic_guard.ir import Context, FalseGate
from agentic_guard.taxonomy import Taxonomy

_MAX_REBUILT = 8


class Reader:
    """A framework module at work on one scene."""

    framework: ClassVar[str]

    def __init__(self, scene: "Scene") -> None:
        self.scene = scene
        self.drafts: dict[Draft, None] = {}

    def add(self, call: Call, name: str | None, describe: Describe) -> Draft:
        draft = self.scene.add(call, self.framework, name, describe)
        self.drafts[draft] = None
        return draft

    def agents(self, value: Value | None) -> list[Draft]:
        """Those of this framework that a value can be."""
        return [draft for draft in self.scene.agents(value) if draft in self.drafts] if self.drafts else []

    def tools(self, value: Value, profile: Profile) -> list[Held] | None:
        """What a tool of this framework is, for the frameworks that can wrap it."""
        return None

    def see(self, call: Call) -> None:
        """Take note of a library call. Every call comes once, in order."""

    def finish(self) -> None:
        """Add the agents that only show once all code has run."""

    def join(self, profiles: dict[Draft, Profile]) -> None:
        """Add to the finished profiles what depends on several agents."""


class Scene:
    def __init__(self, trace: Trace, taxonomy: Taxonomy, server_files: Sequence[Path]) -> None:
        self.trace = trace
        self.taxonomy = taxonomy
        if taxonomy.has_project_calls:
            trace.describe(self._is_described)
        self.provenance = Provenance(trace, taxonomy)
        self.gates = Gates(trace, taxonomy, self.provenance)
        self.bodies = Bodies(trace, taxonomy, self.provenance, self.gates, self.catch_up)
        self.classifier = Classifier(taxonomy, self.provenance, self.bodies)
        self.servers = Servers(trace, taxonomy, server_files, self.catch_up)
        self.interceptors = Interceptors(trace, taxonomy, self.provenance, self.gates, self.classifier)
        self.readers: list[Reader] = []
        self.watching: list[Reader] = []
        """Those whose framework the code has imported."""
        self._idle: dict[Reader, Callable[[str], object]] = {}
        self._libraries = 0
        self.drafts: dict[Call, Draft] = {}
        self.model_calls: dict[Call, ModelCall] = {}
        self.runs: dict[Call, list[Draft]] = {}
        self.explored = False
        """All code has run. Until then an agent is described only to run its functions, and gates can wait."""
        self._handlers = Handlers(trace, taxonomy, self.provenance)
        self._runs: dict[object, Run] = {}
        self._rebuilt: Counter[Site] = Counter()
        self._contexts = 0
        self._seen = 0
        self._described = 0
        self._describing: Draft | None = None

    def _is_described(self, dotted: str) -> bool:
        rows = (self.taxonomy.call(dotted), self.taxonomy.approval(dotted), self.taxonomy.input(dotted))
        return any(row and self.taxonomy.is_project(row) for row in rows)

    def enlist(self, reader: Reader, is_its_package: Callable[[str], object]) -> None:
        self.readers.append(reader)
        self._idle[reader] = is_its_package

    def _wake(self) -> None:
        imported = list(self.trace.libraries)[self._libraries :]
        self._libraries += len(imported)
        self._idle = {reader: wanted for reader, wanted in self._idle.items() if not any(map(wanted, imported))}
        self.watching = [reader for reader in self.readers if reader not in self._idle]

    def context(self) -> Context:
        self._contexts += 1
        return self._contexts

    def add(self, call: Call, framework: str, name: str | None, describe: Describe) -> Draft:
        lineage = self._describing.lineage if self._describing else ()
        self._rebuilt[call.site] += call.site in lineage
        # Its own tools or nodes build it again, without end.
        if lineage.count(call.site) > 1 or (call.site in lineage and self._rebuilt[call.site] > _MAX_REBUILT):
            describe = _nothing
        draft = Draft(call, framework, name or call.variable or call.leaf, self.context(), describe)
        draft.lineage = (*lineage, call.site)
        self.drafts[call] = draft
        return draft

    def agents(self, value: Value | None) -> list[Draft]:
        """The agents that a value can be, or be reached through."""
        found: dict[Draft, None] = {}
        for each in narrow(value):
            found.update(dict.fromkeys([self.drafts[call] for call in calls_in(each) if call in self.drafts][:1]))
        return list(found)

    def foreign(self, value: Value, profile: Profile) -> list[Held] | None:
        """A tool of whichever framework knows it."""
        return next((found for each in self.readers if (found := each.tools(value, profile)) is not None), None)

    def ran(self, call: Call, draft: Draft) -> None:
        draft.calls.append(call)
        self.runs.setdefault(call, []).append(draft)
        self.provenance.stands_for(call, draft.output)

    def model_call(self, call: Call, *given: Value, annotation: Value | None = None) -> None:
        """A model is called directly: it is a context of its own, which sees what it is given."""
        context = self.context()
        answer = Input(UNNAMED, "model", short(call), call.site, annotation, context)
        self.model_calls[call] = ModelCall(call, context, answer, Seq(list(given)))
        self.provenance.stands_for(call, answer)

    def once(
        self,
        owner: object,
        callee: Value,
        args: Callable[[], Sequence[Value]],
        time: int | None = None,
        kwargs: Names | None = None,
    ) -> Run:
        """Call a function for an agent the first time that it is asked for; agents are described more than once."""
        key = (owner, function_of(callee))
        if key not in self._runs:
            self._runs[key] = self.trace.call(callee, args()[: len(self.trace.parameters(callee))], kwargs, time=time)
            self.catch_up()
        return self._runs[key]

    def delegates(self, profile: Profile) -> list[Draft]:
        """The agents that an agent's tools are, or run."""
        bodies = filter(None, map(self.bodies.of, profile.tools))
        inner = [draft for body in bodies for call in body.run.calls for draft in self.runs.get(call, ())]
        return list(dict.fromkeys([*(tool.delegate for tool in profile.tools if tool.delegate), *inner]))

    def note_entries(self, draft: Draft, profiles: dict[Draft, Profile], remedy: str) -> None:
        """An approval to start an inner agent does not cover what that agent reads by itself."""
        for tool in profiles[draft].tools:
            inner = profiles.get(tool.delegate) if tool.delegate and tool.gate else None
            if inner and any(self.classifier.roles(each).source for each in inner.tools):
                problem = f"One approval starts `{tool.name}`, which then reads and acts with no further question."
                inner.false_gates.append(FalseGate("as_tool", tool.site.location, problem, remedy))

    def is_sink(self, tool: Held) -> bool:
        return self.classifier.roles(tool).sink is not None

    def catch_up(self) -> None:
        """Show the readers every call that they have not seen."""
        calls = self.trace.calls
        while self._seen < len(calls):
            call = calls[self._seen]
            self._seen += 1
            if len(self.trace.libraries) > self._libraries:
                self._wake()
            row = self.taxonomy.call(call.name)
            if row and row.kind == "model":
                self.model_call(call, *call.arguments, annotation=call.argument("response_format", "text_format"))
            elif row and row.kind == "remember":
                self.provenance.remembered += call.arguments
            self._handlers.see(call)
            self.servers.see(call)
            for reader in self.watching:
                reader.see(call)

    def explore(self, files: Sequence[Path]) -> dict[Draft, Profile]:
        """Run the modules, then what libraries and agents would call, then whatever is left."""
        for path in files:
            self.trace.module(path)
        self._settle()
        for _ in self.trace.run_leftovers():
            self._settle()
        for reader in self.readers:
            reader.finish()
        self._settle()
        self.classifier.forget()
        self.explored = True
        profiles: dict[Draft, Profile] = {}
        while waiting := [draft for draft in self.drafts.values() if draft not in profiles]:
            profiles.update((draft, self._profile(draft)) for draft in waiting)
        for reader in self.readers:
            reader.join(profiles)
        return {draft: profile for draft, profile in profiles.items() if not draft.call.entry.superseded}

    def _settle(self) -> None:
        self.catch_up()
        while self._handlers.run_next() or self._describe_new():
            self.catch_up()

    def _describe_new(self) -> bool:
        """Describing an agent runs its nodes, tools and prompts, which can build more agents."""
        waiting = list(self.drafts.values())[self._described :] if self._described < len(self.drafts) else []
        self._described = len(self.drafts)
        for draft in waiting:
            self._profile(draft)
        return bool(waiting)

    def _profile(self, draft: Draft) -> Profile:
        profile, self._describing = Profile(), draft
        draft.describe(draft, profile)
        profile.tools = [each for tool in profile.tools for each in self._bridged(tool, profile) or [tool]]
        for tool in profile.tools:
            self.bodies.of(tool)
        self.catch_up()
        self._describing = None
        return profile

    def _bridged(self, tool: Held, profile: Profile) -> list[Held]:
        """A server's tools, where one function stands for each that the server lists."""
        body = self.bodies.of(tool)
        call = next(filter(calls_listed_tool, body.run.calls), None) if body and not tool.bundle else None
        served = self.servers.behind(call.receiver, call.site, profile, None) if call else []
        return [replace(each, context=tool.context, gate=tool.gate, fix=tool.fix) for each in served]


def _nothing(draft: Draft, profile: Profile) -> None:
    profile.is_agent = False
