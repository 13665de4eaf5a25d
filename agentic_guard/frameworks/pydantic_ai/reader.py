"""Agents, their prompts and their runs. Only ordinary code joins them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.interceptors import unless_raises
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.pydantic_ai import specs
from agentic_guard.frameworks.pydantic_ai.tools import Tools
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Const, Input, Instance, Site, Slot, Text, Value, join, named
from agentic_guard.ir import FalseGate, Mitigation

_RUNS = ("run", "run_sync", "run_stream", "run_stream_sync", "run_stream_events", "iter", "to_cli", "to_cli_sync")
_LISTS = ("tools", "builtin_tools", "native_tools", "mcp_servers")
_OUTPUTS = ("ToolOutput", "TextOutput", "NativeOutput", "PromptedOutput")
_NESTING = ("CombinedCapability", "WrapperCapability", "PrefixTools")
_WRAPPERS = ("TemporalAgent", "DBOSAgent", "PrefectAgent", "WrapperAgent")
_PROMPTS = ("instructions", "system_prompt")
_RESUME = "ask a person about each of `output.approvals`, and run again with `deferred_tool_results`."
_VERDICTS = {"ToolApproved": Const(True), "ToolDenied": Const(False)}
_FIELD = re.compile(r"\{\{\s*(\w+)")


class PydanticAI(Reader):
    framework = "pydantic-ai"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._tools = Tools(scene)
        self._grants: list[Call] = []
        self._registrations: list[Call] = []
        self._overrides: dict[Draft, list[Call]] = defaultdict(list)
        self._asked_with: dict[Draft, Slot] = defaultdict(lambda: Slot(UNNAMED))
        self._graph = {"state": Slot(UNNAMED), "deps": Slot(UNNAMED)}
        """What the nodes of a graph share."""
        self._nodes: list[Call] = []

    def see(self, call: Call) -> None:
        if call.leaf == "build_results" or shapes.is_constructor(call, "DeferredToolResults"):
            self._grants.append(call)
        if call.package == "pydantic_graph":
            self._nodes += [call] if call.owner else []
            for key, slot in self._graph.items():
                shapes.fill(slot, call.kwargs.get(key))
        if call.package != "pydantic_ai":
            return
        self._tools.see(call)
        if shapes.is_constructor(call, "Agent") or call.name.endswith(("Agent.from_spec", "Agent.from_file")):
            self.add(call, shapes.text_of(call, "name"), self._describe)
        elif call.leaf == "before_tool_execute":
            self._registrations.append(call)
        elif call.leaf == "override":
            for draft in self.agents(call.receiver):
                self._overrides[draft].append(call)
                shapes.fill(draft.given, call.kwargs.get("deps"))
        elif call.leaf in _RUNS:
            wrapped = (each.argument(0, "wrapped") for each in shapes.built(call.receiver, *_WRAPPERS))
            for draft in self.agents(join([call.receiver, *wrapped])):
                self.scene.ran(call, draft)
                shapes.fill(self._asked_with[draft], call.argument(0, "user_prompt"))
                shapes.fill(draft.given, call.kwargs.get("deps"))

    def finish(self) -> None:
        for node in self._nodes:  # Running one makes the next.
            if node.owner and (step := self.scene.trace.attribute(node.owner, "run")):
                self.scene.once(node.site, step, lambda: [named({**self._graph})], node.time)
        for draft in self.drafts:
            if not draft.runs:
                shapes.fill(draft.given, Input(UNNAMED, "unseen", "deps", draft.call.site))

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call, tools = draft.call, self._tools
        tools.give(call.kwargs.get("deps_type"), draft.given)
        holders = self._holders(draft)
        dynamic = [each.argument(0, "func") for each in tools.attached(call, "toolset")]
        toolsets = self._made(draft, *(each.kwargs.get("toolsets") for each in holders), *dynamic)
        capabilities = self._capabilities(draft)
        given = [*(each.kwargs.get(key) for each in holders for key in _LISTS), *toolsets]
        profile.tools += tools.resolve(given, call.place("tools"), profile)
        profile.tools += self._outputs(draft, profile)
        profile.tools += tools.resolve(self._brought(draft, capabilities), call.place("capabilities"), profile)
        profile.tools += tools.registered(call, profile)
        toolbox.note_spread(call, "tools", profile)
        for each in holders:
            if spec := specs.spec_of(self.scene, each, profile):
                profile.tools += specs.tools_in(self.scene, spec, each, profile)
                for item in shapes.flatten(*shapes.field(spec, "instructions")):
                    profile.prompt(draft.context, _filled(item.value, draft, each.site), each.site)
        for tool in profile.tools:
            tool.fix = tool.fix or (
                f"Add `requires_approval=True` to `{tool.name}` and `DeferredToolRequests` to `output_type`. "
                f"Then {_RESUME}"
            )
        self._prompts(draft, profile, capabilities)
        self._gates(draft, profile, capabilities)

    def _holders(self, draft: Draft) -> list[Call]:
        """The calls that can give it tools and prompts."""
        return [draft.call, *draft.runs, *self._overrides[draft]]

    def _made(self, draft: Draft, *lists: Value | None) -> list[Value]:
        """Toolsets or capabilities. A function among them makes one for each run."""
        listed = (item.value for item in shapes.flatten(*lists))
        made = (self._call(draft, each) if function_of(each) else each for each in listed)
        return [item.value for item in shapes.flatten(*made)]

    def _capabilities(self, draft: Draft) -> list[Value]:
        found = self._made(draft, *(each.kwargs.get("capabilities") for each in self._holders(draft)))
        for each in found:
            inner = (call.argument(0, "capabilities", "wrapped") for call in shapes.built(each, *_NESTING))
            found += [one for one in self._made(draft, *inner) if one not in found]
        return found

    def _brought(self, draft: Draft, capabilities: list[Value]) -> Iterator[Value]:
        """What may have tools among them. Most of the library's own only change how a run goes."""
        for each in capabilities:
            if type(each) is Instance:
                yield from self._asked(draft, each, "get_toolset", "get_native_tools", "get_builtin_tools")
            call = each.base if type(each) is Instance else each
            if call and not (type(call) is Call and self._tools.is_toolless(call)):
                yield call

    def _asked(self, draft: Draft, capability: Value, *methods: str) -> list[Value]:
        """What these methods of a project's own capability return."""
        found = filter(None, (self.scene.trace.attribute(capability, name) for name in methods))
        return [self.scene.once((draft, capability), each, list, draft.call.time).result for each in found]

    def _outputs(self, draft: Draft, profile: Profile) -> list[Held]:
        """The model calls a function in `output_type` as it does a tool."""
        declared = join(each.argument("output_type", "result_type") for each in self._holders(draft))
        listed, found = [item.value for item in shapes.flatten(declared)], []
        for each in listed:
            markers = shapes.built(each, *_OUTPUTS)
            inner = shapes.flatten(*(e.argument(0, "type_", "output_function", "outputs") for e in markers), each)
            functions = [item.value for item in inner if function_of(item.value)]
            for tool in self._tools.resolve(functions, draft.call.site, profile):
                name = next((shapes.text_of(marker, "name") for marker in markers), None)
                name = name or ("final_result" if len(listed) == 1 else f"final_result_{tool.name}")
                fix = f"An output function takes no approval. Make `{tool.name}` a tool with `requires_approval=True`."
                found.append(replace(tool, name=name, listed_as=tool.name, fix=fix))
        draft.answer.annotation = None if found else draft.call.argument("output_type", "result_type")
        return found

    def _call(self, draft: Draft, function: Value) -> Value:
        parameters = self.scene.trace.parameters(function)
        context = [self._tools.context(each, draft.given, prompt=self._asked_with[draft]) for each in parameters[:1]]
        return self.scene.once(draft, function, lambda: context, draft.call.time).result

    def _prompts(self, draft: Draft, profile: Profile, capabilities: list[Value]) -> None:
        holders = [*self._holders(draft), *(each for each in capabilities if type(each) is Call)]
        written = [(call.kwargs[key], call.place(key)) for call in holders for key in _PROMPTS if key in call.kwargs]
        attached = (
            join([call.argument(0, "func")]) for holder in holders for call in self._tools.attached(holder, *_PROMPTS)
        )
        written += [(each, function.site) for each in attached if (function := function_of(each))]
        for own in (each for each in capabilities if type(each) is Instance):
            written += [(text, own.site) for text in self._asked(draft, own, "get_instructions")]
        for value, site in written:
            for item in shapes.flatten(value):
                profile.prompt(draft.context, self._text(draft, item.value, site), site)
        for run in draft.runs:
            history = run.kwargs.get("message_history")
            profile.feeds.append(Feed(draft.context, join([run.argument(0, "user_prompt"), history]), run.site))
            profile.prompts += system_messages(self.scene.provenance, history, run.site)

    def _text(self, draft: Draft, prompt: Value, site: Site) -> Value:
        if type(prompt) is Call and prompt.leaf == "TemplateStr":
            return _filled(join(prompt.args), draft, site)
        return self._call(draft, prompt) if function_of(prompt) else prompt

    def _gates(self, draft: Draft, profile: Profile, capabilities: list[Value]) -> None:
        scene, call = self.scene, draft.call
        for each in capabilities:
            hooks = [scene.trace.attribute(each, "before_tool_execute"), *shapes.field(each, "before_tool_execute")]
            for hook in filter(None, hooks + self._hooks(each)):
                for tool in profile.tools:
                    gate = scene.interceptors.gate(tool, hook, unless_raises)
                    remedy = "Raise `SkipToolExecution` on a refusal."
                    profile.settle(tool, gate or scene.interceptors.unheeded(tool, hook, remedy))
        listed = shapes.flatten(call.kwargs.get("output_type"))
        deferred = any(getattr(item.value, "leaf", "") == "DeferredToolRequests" for item in listed)
        if deferred and not any(tool.gate or scene.classifier.roles(tool).gate for tool in profile.tools):
            problem = "`DeferredToolRequests` in `output_type` pauses nothing unless a tool asks for approval."
            remedy = "Add `requires_approval=True` to the tool."
            place = call.place("output_type").location
            profile.false_gates.append(FalseGate("DeferredToolRequests", place, problem, remedy))
        profile.unattended = self._unattended(draft, capabilities)
        for validator in self._tools.attached(call, "output_validator", "result_validator"):
            profile.mitigations.append(Mitigation("output screen", f"`{validator.leaf}`", validator.site.location))
        for run in draft.runs:
            if "usage_limits" in run.kwargs:
                profile.mitigations.append(Mitigation("call limit", "`usage_limits`", run.site.location))

    def _hooks(self, capability: Value) -> list[Value | None]:
        """`@hooks.on.before_tool_execute`"""
        return [call.argument(0) for call in self._registrations if capability in list(shapes.calls_in(call))]

    def _unattended(self, draft: Draft, capabilities: list[Value]) -> FalseGate | None:
        scene = self.scene
        handlers = [e.argument(0, "handler") for c in capabilities for e in shapes.built(c, "HandleDeferredToolCalls")]
        runs = [scene.once(draft, each, lambda: [draft.answer] * 2) for each in handlers if each]
        handled = [
            call for run in runs for call in run.calls if call in self._grants and not scene.gates.questions(run.calls)
        ]
        blanket = [call for call in handled if scene.gates.is_automatic(call, [call], *_answers(call))]
        resumes = [run for run in draft.runs if shapes.is_given(run.kwargs.get("deferred_tool_results"))]
        starts = [run for run in draft.runs if run not in resumes]
        grants = [
            call
            for run in resumes
            for call in shapes.calls_in(run.kwargs["deferred_tool_results"])
            if call in self._grants
        ]
        if grants and all(scene.gates.is_automatic(call, starts, *_answers(call)) for call in grants):
            blanket += grants
        problem = "The app approves every deferred call by itself."
        return next(
            (FalseGate("approve", call.site.location, problem, f"Instead, {_RESUME}") for call in blanket), None
        )


def _filled(template: Value, draft: Draft, site: Site) -> Value:
    """The run's `deps` fill a template's fields."""
    return Text((template, *(shapes.at(draft.given, name) for name in _FIELD.findall(spell(template)))), site)


def _answers(grant: Call) -> list[Value]:
    """`results.approvals[call_id] = answer`, or the same as arguments."""
    approvals = (grant.members or {}).get("approvals")
    stored = [store.value for store in (approvals.stores or () if approvals else ())]
    given = [each for _, each in shapes.mapping(grant.kwargs.get("approvals"))]
    answers = shapes.narrow(join([*stored, *given, grant.kwargs.get("approve_all")]))
    return [join(_VERDICTS.get(each.leaf, each) if type(each) is Call else each for each in answers)]
