"""What an entry in an agent's `tools` is."""

import re
from dataclasses import replace
from functools import partial

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.openai_agents import approvals
from agentic_guard.frameworks.openai_agents.servers import hosted_tools, server_tools
from agentic_guard.interpret.annotations import alternatives, class_of
from agentic_guard.interpret.trace import Parameter, function_of
from agentic_guard.interpret.values import UNNAMED, Bound, Call, Class, Instance, Member, Slot, Value, named

_CONTEXTS = frozenset(["RunContextWrapper", "ToolContext"])
_FETCHING = ("get_all_function_tools", "get_function_tools")
_RESUME = (
    "Then loop while `result.interruptions` is not empty: ask a person, approve or reject, and run the state again. "
    "To ask only after outside text, use `agentic_guard.runtime.openai_agents.GuardedRunner`."
)
_FIXES = {
    "LocalShellTool": "`LocalShellTool` has no approval option. Move to `ShellTool(needs_approval=True)`.",
    "ComputerTool": "`ComputerTool` has no approval option. Ask a person in the computer's `click` and `type` methods.",
    "CodeInterpreterTool": "Keep the container's network off.",
}


class Tools:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._contexts: dict[Class, Slot] = {}

    def typed_context(self, parameter: Parameter) -> Slot | None:
        """One stand-in for all contexts of a class, so that what a tool stores there reaches the instructions."""
        for each in alternatives(parameter.annotation):
            if type(each) is Member and each.leaf in _CONTEXTS and (cls := class_of(each.index)):
                return self._contexts.setdefault(cls, Slot(UNNAMED, annotation=cls))
        return None

    def _injected(self, parameter: Parameter) -> Value | None:
        if context := self.typed_context(parameter):
            return named({"context": context})
        typed = any(type(each) is Member and each.leaf in _CONTEXTS for each in alternatives(parameter.annotation))
        return parameter.input("unseen") if typed or parameter.name in ("ctx", "_ctx", "wrapper") else None

    def read(self, value: Value, profile: Profile) -> list[Held] | None:
        call = value.base if type(value) is Instance else value.callee if type(value) is Bound else value
        if type(call) is not Call:
            return [] if function_of(value) else None  # The model cannot call an undecorated function.
        if call.leaf == "tool_namespace":
            return toolbox.resolve([call.kwargs.get("tools")], self.read, call.site, profile)
        if call.leaf in _FETCHING and "MCPUtil" in call.name:
            servers = [call.argument(0, "servers", "server")]
            return toolbox.resolve(servers, partial(server_tools, self._scene, time=call.time), call.site, profile)
        if call.leaf == "HostedMCPTool":
            return hosted_tools(self._scene, call, profile)
        # `@function_tool(...)` is two calls, and the options are on the first.
        options = call.callee if type(call.callee) is Call else call
        if shapes.is_constant(options.kwargs.get("is_enabled"), False) and not call.stored("is_enabled"):
            return []
        tools = self._tools(value, call, options)
        for tool in tools or ():
            tool.definition = call
            tool.fix = _FIXES.get(call.leaf) or f"Add `needs_approval=True` to `{tool.name}`. {_RESUME}"
            approvals.apply_options(self._scene, tool, call, options, profile)
        return tools

    def _tools(self, value: Value, call: Call, options: Call) -> list[Held] | None:
        if call.leaf == "as_tool":
            name = shapes.text_of(call, 0, "tool_name")
            description = shapes.text_of(call, 1, "tool_description") or ""
            return [
                Held(name or re.sub(r"\W", "_", each.name).lower(), call.site, description, inert=True, delegate=each)
                for each in self._scene.agents(call.receiver)
            ] or None
        if call.leaf == "activity_as_tool" or (call.package == "agents" and call.leaf in ("function_tool", "tool")):
            body = value if type(value) is Bound else call.argument(0, "func")
            names = shapes.text_of(options, "name_override"), shapes.text_of(options, "description_override")
            return self._wrapping(body, call, *names)
        if call.leaf in ("FunctionTool", "CustomTool"):
            body = call.argument("on_invoke_tool", 3 if call.leaf == "FunctionTool" else 2)
            return self._wrapping(body, call, shapes.text_of(call, 0, "name"), shapes.text_of(call, 1, "description"))
        tools = toolbox.from_library(self._scene.taxonomy, call)
        if tools and call.leaf in ("ShellTool", "LocalShellTool"):
            if approvals.is_hosted(call) and (row := self._scene.taxonomy.library("agents.ShellTool.container")):
                return toolbox.from_row(row, call.site)
            tools[0].body = call.argument(0, "executor")
        if tools and call.leaf == "codex_tool" and shapes.text_of(call, "sandbox_mode") == "read-only":
            return [replace(each, row=each.row and toolbox.without_sinks(each.row)) for each in tools]
        return tools

    def _wrapping(self, body: Value | None, call: Call, name: str | None, description: str | None) -> list[Held] | None:
        tool = toolbox.from_callable(self._scene.taxonomy, body, call.site, self._injected)
        if tool is None:
            return [Held(name, call.site, description or "")] if name else None
        return [replace(toolbox.renamed(tool, name), description=description or tool.description)]
