"""The middleware of `create_agent` and `create_deep_agent`."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals
from agentic_guard.frameworks.langgraph.runs import Runs, store
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Instance, Site, Slot, Value, named
from agentic_guard.ir import Context, FalseGate, Mitigation, Severity

APPROVAL = "HumanInTheLoopMiddleware"
_HOOKS = ("dynamic_prompt", "wrap_model_call", "before_agent", "before_model", "after_model", "wrap_tool_call")
_SYSTEM = ("system_message", "system_prompt")
_MITIGATIONS: dict[str, Literal["input screen", "output screen", "call limit"]] = {
    "PIIMiddleware": "input screen",
    "OpenAIModerationMiddleware": "input screen",
    "AutoModeMiddleware": "output screen",
    "ToolCallLimitMiddleware": "call limit",
    "ModelCallLimitMiddleware": "call limit",
}


@dataclass(slots=True)
class Middleware:
    """One list of middleware, around one context."""

    scene: Scene
    runs: Runs
    draft: Draft
    context: Context
    given: Value | None
    profile: Profile
    strays: list[tuple[str, Site]] = field(default_factory=list)
    """The names in its approval map that no tool has."""

    @property
    def approvals(self) -> list[Call]:
        return [call for item in shapes.flatten(self.given) for call in shapes.built(item.value, APPROVAL)]

    def tools(self, reader: Tools) -> list[Held]:
        found: list[Held] = []
        for item in shapes.flatten(self.given):
            if type(item.value) is Instance:
                own = self.scene.trace.attribute(item.value, "tools")
                found += reader.resolve([own], item.value.site, self.profile)
            elif type(item.value) is Call:
                policies = shapes.calls_in(item.value.kwargs.get("execution_policy"))
                contained = any(each.leaf != "HostExecutionPolicy" for each in policies)
                brought = toolbox.from_library(self.scene.taxonomy, item.value) or []
                found += [replace(tool, ceiling=Severity.MEDIUM) if contained else tool for tool in brought]
        return found

    def apply(self, tools: list[Held]) -> None:
        scene, profile, maps = self.scene, self.profile, self.approvals
        for tool in tools:
            tool.around = self.given or tool.around
        listed = {
            call.site
            for item in shapes.flatten(self.given)
            if not item.conditions
            for call in shapes.built(item.value, APPROVAL)
        }
        if len(listed) > 1 and len(shapes.narrow(self.given)) == 1:
            problem = f"An agent takes one `{APPROVAL}`, so building it with two fails."
            remedy = "Put all the tools into one `interrupt_on`."
            profile.false_gates.append(FalseGate(APPROVAL, maps[-1].site.location, problem, remedy, crashes=True))
            maps = []
        for call in maps:
            site = call.place(0, "interrupt_on")
            strays = approvals.apply_map(scene, call.argument(0, "interrupt_on"), site, tools, profile)
            self.strays += [(name, site) for name in strays]
        for item in shapes.flatten(self.given):
            if type(item.value) is Call and (kind := _MITIGATIONS.get(item.value.leaf)):
                profile.mitigations.append(Mitigation(kind, f"`{item.value.leaf}`", item.value.site.location))
            for name, hook in self._hooks(item.value):
                if name == "wrap_tool_call":
                    approvals.apply_wrapper(scene, hook, tools, profile)
                elif name == "after_model":
                    approvals.apply_hook(scene, hook, tools, profile)
                else:
                    self._prompts(name, hook)

    def _hooks(self, value: Value) -> Iterator[tuple[str, Value]]:
        if type(value) is Call and value.leaf in _HOOKS and (function := value.argument(0, "func")):
            yield value.leaf, function
        for name in _HOOKS:
            if method := self.scene.trace.attribute(value, name) or self.scene.trace.attribute(value, f"a{name}"):
                yield name, method

    def _prompts(self, name: str, hook: Value) -> None:
        function, draft = function_of(hook), self.draft
        if function is None:
            return
        runtime = named({"context": self.runs.uses[draft].context, "store": store(function.site)})
        history = named({"messages": draft.answer})
        state = Slot(UNNAMED, [draft.given, history])
        request = Slot(UNNAMED, [named({"state": state, "runtime": runtime, "messages": shapes.at(state, "messages")})])
        arguments = [state, runtime] if name.startswith("before") else [request, Slot(UNNAMED)]
        run = self.scene.once((draft, self.context), hook, lambda: arguments, draft.call.time)
        prompts = [(run.result, function.site)] if name == "dynamic_prompt" else []
        prompts += [(store.value, store.site) for store in run.stores if store.key in _SYSTEM]
        for call in run.calls:
            if call.leaf == "override":
                prompts += [(call.kwargs[key], call.place(key)) for key in _SYSTEM if key in call.kwargs]
                prompts += system_messages(self.scene.provenance, call.kwargs.get("messages"), call.site)
        if name.startswith("before"):
            prompts += system_messages(self.scene.provenance, run.result, function.site)
            if any(shapes.field(run.result, "jump_to")):
                self.profile.mitigations.append(
                    Mitigation("input screen", f"`{function.name}`", function.site.location)
                )
        for value, site in prompts:
            self.profile.prompt(self.context, value, site)
