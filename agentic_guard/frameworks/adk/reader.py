"""Agents, the session state that fills their instructions, and their runs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.interceptors import if_none
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.adk import workflows
from agentic_guard.frameworks.adk.teams import CONTAINERS, Teams
from agentic_guard.frameworks.adk.tools import ANSWER, Tools
from agentic_guard.frameworks.unmodelled import unread
from agentic_guard.interpret.spelling import HOLE, file_read, spell
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Input, Member, Site, Slot, Text, Value, join, member, named
from agentic_guard.ir import Mitigation, Step

_RUNS = ("run", "run_async", "run_live", "run_debug")
_PLACEHOLDER = re.compile(r"\{\s*((?:app:|user:|temp:)?[A-Za-z_]\w*)\??\s*\}")
_ARTIFACT = re.compile(r"\{\s*(artifact\.[\w.-]+)\??\s*\}")
_CALLBACKS = ("before_agent_callback", "after_agent_callback", "before_model_callback", "after_tool_callback")


class Adk(Reader):
    framework = "google-adk"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._by_call: dict[Call, Draft] = {}
        self._teams = Teams(self._by_call)
        self._written = Slot(UNNAMED)
        """The state, as sessions start with it and as `output_key` adds to it."""
        self._context = Slot("google.adk.ToolContext", [named({"state": self._written})])
        self._tools = Tools(scene, self._context, self._teams.leaves)
        self._plugins: dict[Draft, list[Value]] = {}
        self._updates: dict[Draft, list[Value]] = defaultdict(list)
        """What its clones change."""
        self._feeds: list[Feed] = []

    def see(self, call: Call) -> None:
        if call.leaf.startswith("create_session"):
            shapes.fill(self._written, call.kwargs.get("state"))
        if not call.name.startswith("google.adk"):
            return
        if shapes.is_constructor(call, "Agent", "LlmAgent"):
            draft = self._by_call[call] = self.add(call, shapes.text_of(call, "name"), self._describe)
            draft.answer.annotation = call.kwargs.get("output_schema")
            if key := shapes.text_of(call, "output_key"):
                shapes.fill(self._written, named({key: draft.answer}))
            if len(self.drafts) == 1:
                message = Input(UNNAMED, "local", "user_content", call.site)
                self.scene.provenance.stands_for(member(self._context, "user_content"), message)
        elif shapes.is_constructor(call, *CONTAINERS):
            self._teams.containers.append(call)
        elif call.leaf == "from_config":
            self.add(call, None, unread)
        elif call.leaf == "clone":
            for draft in self.agents(call.receiver):
                self._updates[draft] += call.arguments
        elif "plugins" in call.kwargs:
            for draft in self._teams.everyone(self._root(call)):
                self._plugins[draft] = [item.value for item in shapes.flatten(call.kwargs["plugins"])]
        elif call.leaf in _RUNS:
            for runner in shapes.built(call.receiver, "Runner", "InMemoryRunner", "AgentTool"):
                for draft in self._teams.everyone(self._root(runner)):
                    self.scene.ran(call, draft)
        shapes.fill(self._written, call.kwargs.get("state_delta"))

    @staticmethod
    def _root(holder: Call) -> Value:
        return join([holder.argument("agent", "root_agent", 0), *shapes.field(holder.kwargs.get("app"), "root_agent")])

    def finish(self) -> None:
        # An agent that is the project's own class writes to `ctx.session.state`.
        for store in self.scene.trace.stores:
            state = store.target
            is_state = type(state) is Member and state.key == "state" and shapes.last_key(state.parent) == "session"
            if is_state and isinstance(store.key, str):
                shapes.fill(self._written, named({store.key: store.value}))
        for container in list(self._teams.containers):
            self._feeds += workflows.run(self.scene, container, self._context, self._teams.everyone)

    def _setting(self, draft: Draft, key: str) -> list[Value]:
        return [*shapes.setting(draft.call, key), *shapes.field(join(self._updates[draft]), key)]

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call = draft.call
        given = [*self._setting(draft, "tools"), *self._setting(draft, "code_executor")]
        profile.tools += self._tools.resolve(given, call.place("tools"), profile)
        for child in self._teams.leaves(join(shapes.setting(call, "sub_agents"))):
            if shapes.text_of(child.call, "mode") in ("single_turn", "task"):
                profile.tools.append(Held(child.name, child.call.site, inert=True, delegate=child))
        toolbox.note_spread(call, "tools", profile)
        for each in self._teams.strangers(draft):
            profile.unresolved.append(Step(call.site.location, f"those of an agent beside it, {shapes.describe(each)}"))
        profile.feeds += [feed for feed in self._feeds if feed.context == draft.context]
        for tool in profile.tools:
            tool.fix = tool.fix or _fix(tool.name, is_function=tool.body is not None)
            profile.hops += draft.exchange(tool.delegate, tool.site, "agent as tool") if tool.delegate else []
        for run in draft.runs:
            message = run.argument("new_message", "user_messages", "args", 0)
            profile.feeds.append(Feed(draft.context, join([message]), run.site))
        self._prompts(draft, profile)
        self._callbacks(draft, profile)

    def _prompts(self, draft: Draft, profile: Profile) -> None:
        call = draft.call
        for key in ("instruction", "global_instruction", "static_instruction"):
            site = call.place(key)
            for prompt in (each for value in self._setting(draft, key) for each in shapes.narrow(value)):
                text = self._filled(draft, prompt, site) if key != "static_instruction" else prompt
                # Beside a static instruction, the other one goes into a user message.
                if key == "instruction" and shapes.is_given(call.kwargs.get("static_instruction")):
                    profile.feeds.append(Feed(draft.context, text, site))
                else:
                    profile.prompt(draft.context, text, site)
        for text in self._setting(draft, "description"):
            if self.scene.provenance.origins(text):
                profile.prompt(draft.context, text, call.place("description"))

    def _filled(self, draft: Draft, prompt: Value, site: Site) -> Value:
        if function_of(prompt):
            return self.scene.once(draft, prompt, lambda: [self._context], draft.call.time).result
        state, text = member(self._context, "state"), " ".join([spell(prompt), *self._contents(prompt)])
        files = (Input(UNNAMED, "document", name, site) for name in _ARTIFACT.findall(text))
        return Text((prompt, *(shapes.at(state, key) for key in _PLACEHOLDER.findall(text)), *files), site)

    def _contents(self, prompt: Value) -> Iterator[str]:
        """An instruction that is kept in a file is a template too."""
        for root in self.scene.provenance.origins(prompt):
            if root.kind == "file" and (path := file_read(root.symbol)):
                name = path.rpartition(HOLE)[2].lstrip("/") if HOLE in path else path
                yield self.scene.trace.text(name, root.site) or ""

    def _callbacks(self, draft: Draft, profile: Profile) -> None:
        scene, call = self.scene, draft.call
        plugins = (scene.trace.attribute(each, "before_tool_callback") for each in self._plugins.get(draft, ()))
        for item in shapes.flatten(*shapes.setting(call, "before_tool_callback"), *plugins):
            for tool in profile.tools:
                remedy = "Return a dict on a refusal: the tool runs whenever the callback returns `None`."
                gate = scene.interceptors.gate(tool, item.value, if_none)
                profile.settle(tool, gate or scene.interceptors.unheeded(tool, item.value, remedy))
        for item in shapes.flatten(*shapes.setting(call, "after_tool_callback")):
            remedy = "It is called after the tool has run. Ask in `before_tool_callback`."
            for tool in profile.tools:
                profile.settle(tool, scene.interceptors.unheeded(tool, item.value, remedy))
        for key in _CALLBACKS:
            for item in shapes.flatten(*shapes.setting(call, key)):
                self._run_callback(draft, key, item.value, profile)

    def _run_callback(self, draft: Draft, key: str, callback: Value, profile: Profile) -> None:
        """A callback can write the state, and the one before the model can edit the prompt."""
        function = function_of(callback)
        if function is None:
            return
        arguments: list[Value] = [
            self._context if "context" in each.name or each.name == "ctx" else Slot(UNNAMED)
            for each in self.scene.trace.parameters(callback)
        ]
        if key == "after_tool_callback" and arguments:
            arguments[-1] = Input(UNNAMED, "model", draft.name, function.site, owner=draft.context)
        run = self.scene.once(draft, callback, lambda: arguments, draft.call.time)
        for store in run.stores:
            is_own = store.key == "instruction" and shapes.last_key(store.target) == "agent"
            if is_own or store.key == "system_instruction":
                profile.prompt(draft.context, store.value, store.site)
        for call in run.calls:
            if call.leaf == "append_instructions":
                profile.prompt(draft.context, join(call.arguments), call.site)
        if key == "before_model_callback" and shapes.built(run.result, "LlmResponse"):
            profile.mitigations.append(Mitigation("input screen", f"`{function.name}`", function.site.location))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        for sender, hop in self._teams.hops():
            profiles[sender].hops.append(hop)


def _fix(name: str, *, is_function: bool) -> str:
    if is_function:
        return f"List it as `FunctionTool({name}, require_confirmation=True)`. {ANSWER}"
    if name == "code_executor":
        return "A code executor has no approval option. Use one with a sandbox, on an agent that reads no outside text."
    return f"Ask a person about `{name}` in `before_tool_callback`, and return a dict unless they agree."
