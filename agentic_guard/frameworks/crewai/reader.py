"""Agents, tasks and crews."""

import re
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import permutations

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Hop, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.crewai import tools
from agentic_guard.frameworks.crewai.flows import Flows
from agentic_guard.frameworks.crewai.project import Projects, configured
from agentic_guard.interpret.spelling import literal, literals, spell
from agentic_guard.interpret.values import UNNAMED, Call, Input, Map, Site, Text, Value, join
from agentic_guard.ir import FalseGate, Mitigation, Step

_RUNS = ("kickoff", "kickoff_async", "akickoff", "kickoff_for_each", "kickoff_for_each_async", "akickoff_for_each")
_HOOKS = ("before_tool_call", "register_before_tool_call_hook", "before_tool_call_crew", "after_tool_call")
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
        self._hooks: list[Call] = []
        scene.trace.forward(self._projects.load)

    def tools(self, value: Value, profile: Profile) -> list[Held] | None:
        return tools.read(self.scene, value, profile)

    def see(self, call: Call) -> None:
        if call.package != "crewai":
            return
        self._flows.see(call)
        if shapes.is_constructor(call, "Agent", "Task"):
            self._note(call)
        elif shapes.is_constructor(call, "Crew"):
            self._crews[call] = []
        elif call.leaf in _HOOKS and call.args:
            self._hooks.append(call)
        elif call.leaf in _RUNS:
            for crew in shapes.built(call.receiver, "Crew"):
                self._crews.setdefault(crew, []).append(call)
            for draft in self._drafts(call.receiver):
                self.scene.ran(call, draft)

    def _note(self, call: Call) -> None:
        key = self._identities[call] = self._projects.identity(call)
        if call.leaf == "Task":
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
        keys = (self._identities.get(call) for value in listed for call in shapes.built(value, "Task"))
        return [self._tasks[key] for key in keys if key in self._tasks]

    def _doers(self, task: Call) -> list[Draft]:
        return self._drafts(*self._projects.expand(task, "agent", *configured(task, "agent")))

    def _members(self, crew: Call) -> list[Draft]:
        listed = self._projects.expand(crew, "agent", *shapes.setting(crew, "agents"), crew.kwargs.get("manager_agent"))
        doers = (each for task in self._tasks_in(crew, *shapes.setting(crew, "tasks")) for each in self._doers(task))
        return list(dict.fromkeys([*self._drafts(*listed), *doers]))

    def finish(self) -> None:
        self._flows.run()
        for crew in list(self._crews):
            self._members(crew)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        scene, call = self.scene, draft.call
        tasks = [task for task in list(self._tasks.values()) if draft in self._doers(task)]
        # A task's own tools take the place of the agent's.
        holders = {task if shapes.flatten(*configured(task, "tools")) else call: None for task in tasks} or [call]
        listed = [
            each for holder in holders for each in self._projects.expand(holder, "tool", *configured(holder, "tools"))
        ]
        places = {item.value: item.place for holder in holders for item in shapes.flatten(*configured(holder, "tools"))}
        for value in dict.fromkeys(listed):
            found = toolbox.resolve([value], scene.foreign, places.get(value) or call.place("tools"), profile)
            for tool in found:
                tool.listed_at = places.get(value)
            profile.tools += [toolbox.renamed(tool, tools.spoken(tool.name)) for tool in found]
        profile.tools += toolbox.resolve(
            configured(call, "mcps"), partial(tools.served, scene, call), call.site, profile
        )
        if scene.gates.is_on(join(configured(call, "allow_code_execution"))):
            unsafe = "unsafe" in literals(join(configured(call, "code_execution_mode")))
            profile.tools += tools.interpreter(scene, call, unsafe=unsafe)
        config = call.kwargs.get("config")
        if config and not any(type(each) is Map for each in shapes.narrow(config)):
            profile.unresolved.append(Step(call.place("config").location, "its `config`, which could not be read"))
        if "apps" in call.kwargs:
            profile.unresolved.append(Step(call.place("apps").location, "the tools of its `apps`"))
        self._gates(draft, tasks, profile)
        for run in draft.runs:
            if run.receiver and self._drafts(run.receiver):
                profile.feeds.append(Feed(draft.context, join(run.arguments), run.site))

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
            tools.apply_hook(self.scene, hook, profile)
        for task in tasks:
            if self.scene.gates.is_on(join(configured(task, "human_input"))):
                problem = "`human_input` asks about the task's answer, after its tools have run."
                remedy = "Ask in a `@before_tool_call` hook, and return `False` on a refusal."
                profile.false_gates.append(
                    FalseGate("human_input", task.place("human_input").location, problem, remedy)
                )
            if configured(task, "guardrail") or configured(task, "guardrails"):
                profile.mitigations.append(Mitigation("output screen", "`guardrail`", task.site.location))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        inputs: dict[Draft, list[Value]] = {draft: [] for draft in self.drafts}
        for crew, runs in self._crews.items():
            real = [run for run in runs if not run.entry.superseded] or runs
            for draft in self._members(crew):
                inputs[draft] += [join([run.argument(0, "inputs")]) for run in real]
                for run in runs:
                    self.scene.provenance.stands_for(run, draft.output)
            for sender, hop in self._hops(crew):
                profiles[sender].hops.append(hop)
        for draft, given in inputs.items():
            self._prompts(draft, given, profiles[draft])
        for task in self._tasks.values():
            for draft in self._doers(task):
                self.scene.provenance.stands_for(task, draft.output)
                for text in (*configured(task, "description"), *configured(task, "expected_output")):
                    profiles[draft].feeds.append(
                        Feed(draft.context, _filled(text, inputs[draft], task.site), task.site)
                    )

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
        members, tasks = self._members(crew), self._tasks_in(crew, *shapes.setting(crew, "tasks"))
        for index, task in enumerate(tasks):
            context = configured(task, "context")
            for earlier in self._tasks_in(task, *context) if context else tasks[:index]:
                for one in self._doers(earlier):
                    for other in self._doers(task):
                        yield one, one.hop_to(other, task.site, "task", "passes its task's answer to")
        process = crew.kwargs.get("process")
        managed = "hierarchical" in (getattr(process, "leaf", None), literal(process))
        remembers = self.scene.gates.is_on(crew.kwargs.get("memory"))
        delegating = [
            each for each in members if self.scene.gates.is_on(join(configured(each.call, "allow_delegation")))
        ]
        for one, other in permutations(members, 2):
            if managed or one in delegating or other in delegating:
                yield one, one.hop_to(other, crew.site, "delegation", "exchanges work with")
            elif remembers:
                yield one, one.hop_to(other, crew.place("memory"), "memory", "shares the crew's memory with")


def _filled(text: Value, inputs: list[Value], site: Site) -> Value:
    """`kickoff(inputs=...)` fills the placeholders."""
    names = dict.fromkeys(name for each in shapes.narrow(text) for name in _PLACEHOLDER.findall(spell(each)))
    given = inputs or [Input(UNNAMED, "unseen", "inputs", site)]
    return Text((text, *(shapes.at(each, name) for name in names for each in given)), site)
