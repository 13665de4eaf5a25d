"""Agents, tasks and crews."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Hop, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.crewai import tools
from agentic_guard.frameworks.crewai.flows import Flows
from agentic_guard.frameworks.crewai.project import Projects, configured, note_unread
from agentic_guard.frameworks.unmodelled import unread
from agentic_guard.interpret.spelling import literal, literals, spell
from agentic_guard.interpret.values import UNNAMED, Call, Input, Maybe, Site, Text, Value, join
from agentic_guard.ir import FalseGate, Mitigation

_RUNS = ("kickoff", "kickoff_async", "akickoff", "kickoff_for_each", "kickoff_for_each_async", "akickoff_for_each")
_SINGLE_RUNS = ("execute_task", "aexecute_task", "execute_sync", "aexecute_sync", "execute_async")
_TASKS = ("Task", "ConditionalTask")
_HOOKS = ("before_tool_call", "register_before_tool_call_hook", "before_tool_call_crew", "after_tool_call")
_LOADERS = ("load_crew", "load_crew_from_definition", "load_crew_and_kickoff", "load_agent")
_PLACEHOLDER = re.compile(r"\{([A-Za-z_][\w-]*)\}")


class CrewAI(Reader):
    framework = "crewai"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._projects = Projects(scene)
        self._flows = Flows(scene)
        self._identities: dict[Call, Hashable] = {}
        self._agents: dict[Hashable, Draft] = {}
        self._tasks: dict[Hashable, Call] = {}
        self._crews: dict[Call, list[Call]] = {}
        """With the calls that run each."""
        self._inputs: dict[Call, Value] = {}
        """What each of those fills the placeholders from."""
        self._hooks: list[Call] = []
        scene.trace.forward(self._projects.load)

    def tools(self, value: Value, profile: Profile) -> list[Held] | None:
        return tools.read(self.scene, value, profile)

    def see(self, call: Call) -> None:
        if call.package != "crewai":
            return
        self._flows.see(call)
        if shapes.is_constructor(call, "Agent", *_TASKS):
            self._note(call)
        elif shapes.is_constructor(call, "Crew"):
            self._crews[call] = []
        elif shapes.is_constructor(call, *_LOADERS):
            self.scene.add(call, self.framework, None, unread)
        elif call.leaf in _HOOKS and call.args:
            self._hooks.append(call)
        elif call.leaf in _RUNS:
            for crew in shapes.built(call.receiver, "Crew"):
                self._crews.setdefault(crew, []).append(call)
            for draft in self._drafts(call.receiver):
                self.scene.ran(call, draft)
        elif call.leaf in _SINGLE_RUNS:
            doers = (each for task in shapes.built(call.receiver, *_TASKS) for each in self._doers(task))
            for draft in self._drafts(call.receiver, call.argument("agent", 0)) or doers:
                self.scene.ran(call, draft)

    def _note(self, call: Call) -> None:
        key = self._identities[call] = self._projects.identity(call)
        if call.leaf in _TASKS:
            self._tasks[key] = call
        elif key not in self._agents or self._agents[key].call.entry.superseded:
            role = next(map(literal, configured(call, "role")), None)
            name = self._projects.name(call) or call.variable or (role and role.strip())
            self._agents[key] = self.add(call, name, self._describe)

    def _drafts(self, *values: Value | None) -> list[Draft]:
        keys = (self._identities.get(call) for value in values for call in shapes.built(value, "Agent"))
        return list(dict.fromkeys(self._agents[key] for key in keys if key in self._agents))

    def _tasks_in(self, holder: Call, *values: Value | None) -> list[Call]:
        listed = self._projects.expand(holder, "task", *values)
        keys = (self._identities.get(call) for value in listed for call in shapes.built(value, *_TASKS))
        return [self._tasks[key] for key in keys if key in self._tasks]

    def _doers(self, task: Call) -> list[Draft]:
        return self._drafts(*self._projects.expand(task, "agent", *configured(task, "agent")))

    def _assigned(self, task: Call) -> list[Draft]:
        """A task with no agent that the code shows may go to any member of its crew."""
        crews = (crew for crew in list(self._crews) if task in self._tasks_of(crew))
        return self._doers(task) or [each for crew in crews for each in self._members(crew)]

    def _tasks_of(self, crew: Call) -> list[Call]:
        return self._tasks_in(crew, *shapes.setting(crew, "tasks"))

    def _members(self, crew: Call) -> list[Draft]:
        listed = self._projects.expand(crew, "agent", *shapes.setting(crew, "agents"), crew.kwargs.get("manager_agent"))
        doers = (each for task in self._tasks_of(crew) for each in self._doers(task))
        return list(dict.fromkeys([*self._drafts(*listed), *doers]))

    def _is_on(self, call: Call, key: str) -> bool:
        return self.scene.gates.is_on(join(configured(call, key)))

    def _may_be_on(self, call: Call, key: str) -> bool:
        given = configured(call, key)
        return bool(given) and not shapes.is_constant(join(given), False, None)

    def _is_open(self, crew: Call) -> bool:
        """Whether a manager can give work to any member. A task that names its agent goes to that one alone."""
        processes = shapes.narrow(join(shapes.setting(crew, "process")))
        managed = any("hierarchical" in (getattr(each, "leaf", None), literal(each)) for each in processes)
        tasks = self._tasks_of(crew)
        return managed and not (tasks and all(map(self._doers, tasks)))

    def _delegates(self, crew: Call) -> bool:
        return self._is_open(crew) or any(self._may_be_on(e.call, "allow_delegation") for e in self._members(crew))

    def finish(self) -> None:
        self._flows.run()
        for crew in list(self._crews):
            self._members(crew)
            for run in list(self._crews[crew]):
                self._inputs[run] = self._projects.prepared(crew, _inputs(run))

    def _describe(self, draft: Draft, profile: Profile) -> None:
        scene, call = self.scene, draft.call
        tasks = [task for task in list(self._tasks.values()) if draft in self._assigned(task)]
        crews = [crew for crew in list(self._crews) if draft in self._members(crew)]
        # A task's own tools take the place of the agent's, which it still has for work that is no task.
        holders = [task if shapes.flatten(*configured(task, "tools")) else call for task in tasks]
        if not tasks or draft.runs or any(map(self._delegates, crews)):
            holders.append(call)
        profile.tools += self._listed(list(dict.fromkeys(holders)), profile)
        served = partial(tools.served, scene, call)
        profile.tools += toolbox.resolve(configured(call, "mcps"), served, call.site, profile)
        if self._may_be_on(call, "allow_code_execution"):
            unsafe = "unsafe" in literals(join(configured(call, "code_execution_mode")))
            profile.tools += tools.interpreter(scene, call, unsafe=unsafe)
        for holder in [each for each in (call, *crews) if self._may_be_on(each, "memory")][:1]:
            profile.tools += toolbox.from_row(tools.MEMORY, holder.place("memory"), "memory")
        for holder in (call, *tasks):
            note_unread(holder, profile)
        self._gates(draft, tasks, profile)
        for holder in (call, *crews):
            profile.feeds += [Feed(draft.context, each, holder.site) for each in _knowledge(holder)]
        for run in draft.runs:
            profile.feeds.append(Feed(draft.context, join(run.arguments), run.site))

    def _listed(self, holders: list[Call], profile: Profile) -> list[Held]:
        found: dict[Hashable, Held] = {}
        for holder in holders:
            for item in shapes.flatten(*configured(holder, "tools")):
                values = [Maybe(each, item.conditions) for each in self._projects.expand(holder, "tool", item.value)]
                for tool in toolbox.resolve(values, self.scene.foreign, item.place or holder.place("tools"), profile):
                    spoken = toolbox.renamed(tool, tools.spoken(tool.name))
                    found[tool.name, tool.site, tool.definition] = replace(spoken, listed_at=item.place)
        return list(found.values())

    def _gates(self, draft: Draft, tasks: list[Call], profile: Profile) -> None:
        call = draft.call
        if listed := literals(join(configured(call, "tools_requiring_approval"))):
            tools.apply_approval_list(self.scene, call, listed, profile)
        for tool in profile.tools:
            tool.fix = (
                f'Add a hook `@before_tool_call(tools=["{tool.name}"])` that asks with `context.request_human_input` '
                'and returns `answer == "yes"`. It must return `False` on any error too.'
            )
        for hook in self._hooks:
            tools.apply_hook(self.scene, hook, next(map(literal, configured(call, "role")), None), profile)
        for task in tasks:
            if self._is_on(task, "human_input"):
                problem = "`human_input` asks about the task's answer, after its tools have run."
                remedy = "Ask in a `@before_tool_call` hook, and return `False` on a refusal."
                place = task.place("human_input").location
                profile.false_gates.append(FalseGate("human_input", place, problem, remedy))
            if configured(task, "guardrail") or configured(task, "guardrails"):
                profile.mitigations.append(Mitigation("output screen", "`guardrail`", task.site.location))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        inputs: dict[Draft, list[Value]] = {draft: [] for draft in self.drafts}
        for crew, runs in self._crews.items():
            real = [run for run in runs if not run.entry.superseded] or runs
            for draft in self._members(crew):
                inputs[draft] += [self._inputs.get(run) or _inputs(run) for run in real]
                for run in runs:
                    self.scene.provenance.stands_for(run, draft.output)
            for sender, hop in self._hops(crew):
                profiles[sender].hops.append(hop)
        for draft, given in inputs.items():
            self._prompts(draft, given, profiles[draft])
        for task in self._tasks.values():
            for draft in self._assigned(task):
                self.scene.provenance.stands_for(task, draft.output)
                for text in (*configured(task, "description"), *configured(task, "expected_output")):
                    filled = _filled(text, inputs[draft], task.site)
                    profiles[draft].feeds.append(Feed(draft.context, filled, task.site))

    @staticmethod
    def _prompts(draft: Draft, inputs: list[Value], profile: Profile) -> None:
        call = draft.call
        in_system = not shapes.is_constant(join(configured(call, "use_system_prompt")), False)
        for key in ("role", "goal", "backstory", "system_template"):
            site = call.place(key, "config")
            for text in (_filled(each, inputs, site) for each in configured(call, key)):
                profile.feeds.append(Feed(draft.context, text, site))
                profile.prompts += [(text, site)] * in_system

    def _hops(self, crew: Call) -> Iterator[tuple[Draft, Hop]]:
        members, tasks = self._members(crew), self._tasks_of(crew)
        for index, task in enumerate(tasks):
            context = configured(task, "context")
            for earlier in self._tasks_in(task, *context) if context else tasks[:index]:
                for one in self._doers(earlier):
                    for other in self._doers(task):
                        yield one, one.hop_to(other, task.site, "task", "passes its task's answer to")
        for manager in self._drafts(*self._projects.expand(crew, "agent", crew.kwargs.get("manager_agent"))):
            yield from ((manager, manager.hop_to(e, crew.site, "delegation", "gives work to")) for e in members)
        is_open, remembers = self._is_open(crew), self._may_be_on(crew, "memory")
        for one, other in permutations(members, 2):
            if is_open or any(self._may_be_on(each.call, "allow_delegation") for each in (one, other)):
                yield one, one.hop_to(other, crew.site, "delegation", "exchanges work with")
            elif remembers:
                yield one, one.hop_to(other, crew.place("memory"), "memory", "shares the crew's memory with")


def _inputs(run: Call) -> Value:
    """One dict, or a list of them for `kickoff_for_each`."""
    return join(item.value for item in shapes.flatten(run.argument(0, "inputs")))


def _knowledge(holder: Call) -> Iterator[Value]:
    """Passages of a knowledge source join the prompt of each task."""
    for item in shapes.flatten(*configured(holder, "knowledge_sources")):
        source = item.value
        if type(source) is Call and source.leaf == "StringKnowledgeSource":
            yield from source.arguments
        else:
            yield Input(UNNAMED, "document", "knowledge_sources", holder.place("knowledge_sources"))


def _filled(text: Value, inputs: list[Value], site: Site) -> Value:
    """`kickoff(inputs=...)` fills the placeholders."""
    names = dict.fromkeys(name for each in shapes.narrow(text) for name in _PLACEHOLDER.findall(spell(each)))
    given = inputs or [Input(UNNAMED, "unseen", "inputs", site)]
    return Text((text, *(shapes.at(each, name) for name in names for each in given)), site)
