"""Agents, their prompts and their runs. Only ordinary code joins them."""

import re
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.interceptors import unless_raises
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.pydantic_ai.tools import Tools
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Input, Site, Text, Value, join
from agentic_guard.ir import FalseGate, Mitigation, Step

_RUNS = ("run", "run_sync", "run_stream", "run_stream_sync", "run_stream_events", "iter", "to_cli", "to_cli_sync")
_LISTS = ("tools", "toolsets", "builtin_tools", "mcp_servers")
_PROMPTS = ("instructions", "system_prompt")
_RESUME = "ask a person about each of `output.approvals`, and run again with `deferred_tool_results`."
_FIELD = re.compile(r"\{\{\s*(\w+)")


class PydanticAI(Reader):
    framework = "pydantic-ai"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._tools = Tools(scene)
        self._grants: list[Call] = []
        self._registrations: list[Call] = []

    def see(self, call: Call) -> None:
        if call.leaf == "build_results" or shapes.is_constructor(call, "DeferredToolResults"):
            self._grants.append(call)
        if call.package != "pydantic_ai":
            return
        self._tools.see(call)
        if shapes.is_constructor(call, "Agent") or call.name.endswith(("Agent.from_spec", "Agent.from_file")):
            self.add(call, shapes.text_of(call, "name"), self._describe)
        elif call.leaf == "before_tool_execute":
            self._registrations.append(call)
        elif call.leaf in _RUNS:
            for draft in self.agents(call.receiver):
                self.scene.ran(call, draft)
                shapes.fill(draft.given, call.kwargs.get("deps"))

    def finish(self) -> None:
        for draft in self.drafts:
            if not draft.runs:
                shapes.fill(draft.given, Input(UNNAMED, "unseen", "deps", draft.call.site))

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call, tools = draft.call, self._tools
        tools.give(call.kwargs.get("deps_type"), draft.given)
        given = [each.kwargs.get(key) for each in (call, *draft.runs) for key in _LISTS]
        given += [self._call(draft, each.args[0]) for each in tools.attached(call, "toolset")]
        capabilities = [
            item.value for item in shapes.flatten(*(e.kwargs.get("capabilities") for e in (call, *draft.runs)))
        ]
        profile.tools += tools.resolve(given, call.place("tools"), profile)
        profile.tools += self._outputs(draft, profile)
        # Most capabilities bring no tool, so one that is not known is no gap.
        quiet = Profile(false_gates=profile.false_gates)
        profile.tools += tools.resolve([each for each in capabilities if not function_of(each)], call.site, quiet)
        profile.unresolved += [step for step in quiet.unresolved if "MCP" in step.message]
        profile.tools += tools.registered(call, profile)
        toolbox.note_spread(call, "tools", profile)
        if call.leaf != "Agent":
            profile.unresolved.append(Step(call.site.location, f"the specification that `{call.leaf}` reads"))
        for tool in profile.tools:
            tool.fix = tool.fix or (
                f"Add `requires_approval=True` to `{tool.name}` and `DeferredToolRequests` to `output_type`. "
                f"Then {_RESUME}"
            )
        self._prompts(draft, profile, capabilities)
        self._gates(draft, profile, capabilities)

    def _outputs(self, draft: Draft, profile: Profile) -> list[Held]:
        """The model calls a function in `output_type` as it does a tool."""
        declared = draft.call.argument("output_type", "result_type")
        listed, found = [item.value for item in shapes.flatten(declared)], []
        for each in listed:
            marker = each if type(each) is Call and each.leaf == "ToolOutput" else None
            function = marker.argument(0, "type_") if marker else each
            for tool in self._tools.resolve([function], draft.call.site, profile) if function_of(function) else ():
                name = "final_result" if len(listed) == 1 else f"final_result_{tool.name}"
                fix = f"An output function takes no approval. Make `{tool.name}` a tool with `requires_approval=True`."
                found.append(
                    replace(
                        tool, name=(marker and shapes.text_of(marker, "name")) or name, listed_as=tool.name, fix=fix
                    )
                )
        draft.answer.annotation = None if found else declared
        return found

    def _call(self, draft: Draft, function: Value) -> Value:
        parameters = self.scene.trace.parameters(function)
        context = [self._tools.context(each, draft.given) for each in parameters[:1]]
        return self.scene.once(draft, function, lambda: context, draft.call.time).result

    def _prompts(self, draft: Draft, profile: Profile, capabilities: list[Value]) -> None:
        holders = [draft.call, *draft.runs, *(each for each in capabilities if type(each) is Call)]
        written = [(call.kwargs[key], call.place(key)) for call in holders for key in _PROMPTS if key in call.kwargs]
        attached = (call.args[0] for call in self._tools.attached(draft.call, *_PROMPTS))
        written += [(each, function.site) for each in attached if (function := function_of(each))]
        for value, site in written:
            for item in shapes.flatten(value):
                profile.prompt(draft.context, self._text(draft, item.value, site), site)
        for run in draft.runs:
            history = run.kwargs.get("message_history")
            profile.feeds.append(Feed(draft.context, join([run.argument(0, "user_prompt"), history]), run.site))
            profile.prompts += system_messages(self.scene.provenance, history, run.site)

    def _text(self, draft: Draft, prompt: Value, site: Site) -> Value:
        if type(prompt) is Call and prompt.leaf == "TemplateStr":
            fields = _FIELD.findall(spell(prompt.argument(0)))
            return Text((*prompt.args, *(shapes.at(draft.given, name) for name in fields)), site)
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


def _answers(grant: Call) -> list[Value]:
    """`results.approvals[call_id] = answer`, or the same as arguments."""
    approvals = (grant.members or {}).get("approvals")
    stored = [store.value for store in (approvals.stores or () if approvals else ())]
    return [
        join(
            [
                *stored,
                *(each for _, each in shapes.mapping(grant.kwargs.get("approvals"))),
                grant.kwargs.get("approve_all"),
            ]
        )
    ]
