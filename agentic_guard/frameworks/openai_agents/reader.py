"""Agents, their prompts and their runs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import permutations

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Profile
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.openai_agents import approvals, sandbox
from agentic_guard.frameworks.openai_agents.servers import server_tools
from agentic_guard.frameworks.openai_agents.tools import Tools
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import NONE, UNNAMED, Call, Input, Seq, Site, Value, named
from agentic_guard.ir import Mitigation

_CONSTRUCTORS = ("Agent", "SandboxAgent", "RealtimeAgent")
_POSITIONS = {"name": 0, "tools": 2, "mcp_servers": 3, "instructions": 5, "handoffs": 7}
_RUNS = frozenset(["run", "run_sync", "run_streamed"])
_HISTORY = ("input_history", "pre_handoff_items", "new_items")


class OpenAIAgents(Reader):
    framework = "openai-agents"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._tools = Tools(scene)
        self._originals: dict[Draft, list[Draft]] = {}
        self._clones: dict[Draft, list[Draft]] = defaultdict(list)
        self._handoffs: dict[Draft, list[Draft]] = {}
        self._grants: list[Call] = []
        self._history: dict[Value | None, list[Call]] = defaultdict(list)
        """The calls that write into each session."""
        self._placeholders: set[Draft] = set()
        """Listing a server's tools takes an agent, which need never run."""

    def see(self, call: Call) -> None:
        if call.leaf == "clone" or call.name == "dataclasses.replace":
            source = call.receiver if call.leaf == "clone" else call.argument(0)
            if originals := self.agents(source):
                self._add(call, originals)
        elif call.leaf == "approve":
            self._grants.append(call)
        elif call.leaf == "add_items":
            for session in shapes.narrow(call.receiver):
                self._history[session].append(call)
        elif call.package == "agentic_guard" and call.leaf in _RUNS:
            self._run(call)
        elif call.package != "agents":
            return
        elif "MCPUtil." in call.name or call.leaf == "list_tools":
            self._placeholders.update(draft for each in call.arguments for draft in self.scene.agents(each))
        elif shapes.is_constructor(call, *_CONSTRUCTORS):
            self._add(call, [])
        elif (call.leaf in _RUNS and "Runner." in call.name) or call.leaf in ("run_demo_loop", "RealtimeRunner"):
            self._run(call)

    def _add(self, call: Call, originals: list[Draft]) -> None:
        name = shapes.text_of(call, "name") or (None if originals else shapes.text_of(call, 0))
        draft = self.add(call, name, self._describe)
        self._originals[draft] = originals
        for original in originals:
            self._clones[original].append(draft)

    def _run(self, call: Call) -> None:
        agent = call.argument(0, "starting_agent", "agent")
        # `result.last_agent` is reached through an earlier run.
        earlier = (draft for each in shapes.calls_in(agent) for draft in self.scene.runs.get(each, ()))
        drafts = self.scene.agents(agent) or list(dict.fromkeys(earlier))
        for draft in drafts:
            self.scene.ran(call, draft)
            shapes.fill(draft.given, call.kwargs.get("context"))
        if not drafts and "RealtimeRunner." not in call.name:
            self.scene.model_call(call, call.argument(1, "input") or NONE)

    def _field(self, draft: Draft, key: str) -> list[tuple[Value, Site]]:
        """Every value that a field has, with its place. A clone shares what it does not override."""
        call, originals = draft.call, self._originals[draft]
        keys = (key,) if originals or key not in _POSITIONS else (key, _POSITIONS[key])
        places = {store.value: store.site for store in call.stored(key)}
        own = [(value, places.get(value) or call.place(*keys)) for value in shapes.setting(call, *keys)]
        # The agent keeps the list that it is given, and sees what is added to it later.
        found = [(value.live or value if type(value) is Seq else value, site) for value, site in own]
        if key not in call.kwargs:
            found += [each for original in originals for each in self._field(original, key)]
        for clone in self._clones[draft]:
            if key not in clone.call.kwargs and not clone.call.stored(key):
                found += [(added, clone.call.site) for added in shapes.setting(clone.call, key)]
        return found

    def _values(self, draft: Draft, key: str) -> list[Value]:
        return [value for value, _ in self._field(draft, key)]

    def _describe(self, draft: Draft, profile: Profile) -> None:
        scene, call = self.scene, draft.call
        draft.answer.annotation = next(iter(self._values(draft, "output_type")), None)
        profile.tools += toolbox.resolve(self._values(draft, "tools"), self._tools.read, call.place("tools"), profile)
        servers = [] if draft in self._placeholders and not draft.runs else self._values(draft, "mcp_servers")
        place = call.place("mcp_servers")
        profile.tools += toolbox.resolve(servers, partial(server_tools, scene, time=call.time), place, profile)
        if self._is_sandboxed(draft):
            profile.tools += sandbox.tools(scene, draft, self._values(draft, "capabilities"))
        toolbox.note_spread(call, "tools", profile)
        self._prompts(draft, profile)
        self._links(draft, profile)
        for hooks in self._values(draft, "hooks"):
            approvals.apply_hooks(scene, hooks, profile)
        for behaviour, site in self._field(draft, "tool_use_behavior"):
            profile.false_gates += approvals.late_stops(scene, behaviour, site, profile.tools)
        profile.mitigations += self._mitigations(draft)

    def _is_sandboxed(self, draft: Draft) -> bool:
        return draft.call.leaf == "SandboxAgent" or any(map(self._is_sandboxed, self._originals[draft]))

    def _prompts(self, draft: Draft, profile: Profile) -> None:
        scene = self.scene
        for value, site in (*self._field(draft, "instructions"), *self._field(draft, "base_instructions")):
            for each in shapes.narrow(value):
                profile.prompt(draft.context, self._instructions(draft, each) if function_of(each) else each, site)
        for run in draft.runs:
            given = run.argument(1, "input")
            if run.leaf in _RUNS and given:
                profile.feeds.append(Feed(draft.context, given, run.place(1, "input")))
                profile.prompts += system_messages(scene.provenance, given, run.site)
            for session in shapes.narrow(run.kwargs.get("session")):
                for added in self._history.get(session, ()):
                    items = added.argument(0, "items") or NONE
                    profile.feeds.append(Feed(draft.context, items, added.site))
                    profile.prompts += system_messages(scene.provenance, items, added.site)
            for rewrite in shapes.field(run.kwargs.get("run_config"), "call_model_input_filter"):
                data = named({"context": draft.given})
                result = scene.once(draft, rewrite, lambda data=data: [data], run.time).result  # type: ignore[misc]
                for text in shapes.field(result, "instructions"):
                    profile.prompt(draft.context, text, run.site)

    def _instructions(self, draft: Draft, function: Value) -> Value:
        first = next(iter(self.scene.trace.parameters(function)), None)
        context = (first and self._tools.typed_context(first)) or draft.given
        if context is not draft.given:
            shapes.fill(context, draft.given)
        return self.scene.once(
            draft, function, lambda: [named({"context": context}), draft.call], draft.call.time
        ).result

    def _links(self, draft: Draft, profile: Profile) -> None:
        self._handoffs[draft] = []
        for item in shapes.flatten(*self._values(draft, "handoffs")):
            site = item.place or draft.call.site
            wrappers: list[Call | None] = [*shapes.built(item.value, "handoff", "realtime_handoff")]
            for wrapper in wrappers or [None]:
                for target in self.scene.agents(wrapper.argument(0, "agent") if wrapper else item.value):
                    self._handoffs[draft].append(target)
                    shapes.fill(draft.output, target.output)
                    shapes.fill(target.given, draft.given)
                    if not (wrapper and self._wipes(wrapper.kwargs.get("input_filter"), site)):
                        profile.hops.append(draft.hop_to(target, site, "handoff", "hands its history to"))
        for tool in profile.tools:
            if tool.delegate:
                shapes.fill(tool.delegate.given, draft.given)
                down, up = draft.exchange(tool.delegate, tool.site, "agent as tool")
                profile.hops += [up] if tool.gate else [down, up]

    def _wipes(self, input_filter: Value | None, site: Site) -> bool:
        """Whether a handoff's filter passes on nothing that the sender has seen or written."""
        if input_filter is None or not function_of(input_filter):
            return False
        run = self.scene.once(None, input_filter, lambda: [Input(UNNAMED, "unseen", "history", site)])
        return all(
            type(result) is Call
            and all(key in result.kwargs and not self.scene.provenance.origins(result.kwargs[key]) for key in _HISTORY)
            for result in shapes.narrow(run.result)
        )

    def _mitigations(self, draft: Draft) -> Iterator[Mitigation]:
        configs = [run.kwargs.get("run_config") for run in draft.runs]
        for key in ("input_guardrails", "output_guardrails"):
            shared = [value for config in configs for value in shapes.field(config, key)]
            for item in shapes.flatten(*self._values(draft, key), *shared):
                function = function_of(item.value) or next(map(function_of, getattr(item.value, "arguments", ())), None)
                site = function.site if function else draft.call.site
                name = f"`{function.name if function else key}`"
                yield Mitigation("input screen" if key[0] == "i" else "output screen", name, site.location)
        for run in draft.runs:
            if "max_turns" in run.kwargs:
                yield Mitigation("call limit", "`max_turns`", run.place("max_turns").location)

    def finish(self) -> None:
        for draft in self.drafts:
            self._links(draft, Profile())  # A handoff that was set later passes the context on too.
        for draft in self.drafts:
            if not draft.runs and not draft.given.values:
                shapes.fill(draft.given, Input(UNNAMED, "unseen", "context", draft.call.site))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        sessions: dict[Value, dict[Draft, Call]] = defaultdict(dict)
        for draft in self.drafts:
            self.scene.note_entries(draft, profiles, approvals.USE_FLAG)
            if not draft.runs:
                continue
            team = self._team(draft, profiles, through_tools=False)
            everyone = self._team(draft, profiles, through_tools=True)
            approvals.apply_runs(
                self.scene, draft, [profiles[each] for each in team], [profiles[each] for each in everyone]
            )
            unattended = approvals.unattended(self.scene, draft, self._grants)
            for each in everyone:
                profiles[each].unattended = profiles[each].unattended or unattended
                profiles[each].started_by += draft.runs
                sandbox.apply_client(draft, profiles[each])
            for run in draft.runs:
                for session in shapes.narrow(run.kwargs.get("session")):
                    if shapes.is_given(session):
                        sessions[session].update(dict.fromkeys(team, run))
        for users in sessions.values():
            for one, other in permutations(users, 2):
                profiles[one].hops.append(one.hop_to(other, users[other].site, "session", "shares a session with"))

    def _team(self, start: Draft, profiles: dict[Draft, Profile], *, through_tools: bool) -> list[Draft]:
        """The agents that a run of this one can come to."""
        team = [start]
        for draft in team:
            delegates = [tool.delegate for tool in profiles[draft].tools if tool.delegate and through_tools]
            team += [each for each in dict.fromkeys([*self._handoffs.get(draft, ()), *delegates]) if each not in team]
        return team
