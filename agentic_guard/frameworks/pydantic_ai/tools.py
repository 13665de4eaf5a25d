"""Tools, toolsets and capabilities."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.contexts import annotated, stand_in, type_argument
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.interceptors import unless_raises
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.annotations import class_of
from agentic_guard.interpret.spelling import literal, spell
from agentic_guard.interpret.trace import Parameter, Run, function_of
from agentic_guard.interpret.values import (
    TRUE,
    UNNAMED,
    Call,
    Class,
    Instance,
    Site,
    Slot,
    Value,
    join,
    member,
    named,
)

_REGISTERING = ("tool", "tool_plain", "add_function", "add_tool")
_APPROVAL = "requires_approval"
_FUNCTION = (0, "func", "tool")
_WRAPPERS = {
    "filtered": "FilteredToolset",
    "prefixed": "PrefixedToolset",
    "renamed": "RenamedToolset",
    "prepared": "PreparedToolset",
    "approval_required": "ApprovalRequiredToolset",
}
_CONTAINERS = ("FunctionToolset", "CombinedToolset", "Capability", "Toolset", "NativeTool", "LangChainToolset")
_SERVERS = ("MCPToolset", "FastMCPToolset", "MCP", "MCPServerTool", "load_mcp_toolsets", "load_mcp_servers")


def options_of(call: Call) -> Call:
    """`@agent.tool(name=...)` is two calls, and the options are on the first."""
    return call.callee if type(call.callee) is Call else call


class Tools:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._attached: dict[Call, list[Call]] = defaultdict(list)
        self._deps: dict[Class | None, Slot] = defaultdict(lambda: Slot(UNNAMED))

    def see(self, call: Call) -> None:
        """Decorators attach functions to an agent or a toolset after it is built."""
        given = call.argument(*_FUNCTION)
        if given and (function_of(given) or call.leaf in _REGISTERING):
            for owner in shapes.narrow(options_of(call).receiver):
                if type(owner) is Call:
                    self._attached[owner].append(call)

    def attached(self, owner: Call, *names: str) -> list[Call]:
        return [call for call in self._attached[owner] if call.leaf in names and not literal(call.argument(0))]

    def is_toolless(self, capability: Call) -> bool:
        brings = capability.leaf in (*_CONTAINERS, *_SERVERS) or self._scene.taxonomy.library(capability.name)
        return capability.package == "pydantic_ai" and not brings

    def context(self, parameter: Parameter, given: Value, **more: Value) -> Value:
        run = Slot("pydantic_ai.RunContext")
        deps = stand_in(self._scene.trace, type_argument(parameter), given)
        return named({"deps": deps, "tool_call_approved": member(run, "tool_call_approved", parameter.site), **more})

    def give(self, deps_type: Value | None, given: Value) -> None:
        shapes.fill(self._deps[class_of(deps_type)], given)

    def _injected(self, parameter: Parameter) -> Value | None:
        if not annotated(parameter, "RunContext") and parameter.name not in ("ctx", "_ctx"):
            return None
        return self.context(parameter, self._deps[class_of(type_argument(parameter))])

    def resolve(self, values: Iterable[Value | None], site: Site, profile: Profile) -> list[Held]:
        return toolbox.resolve(values, self._read, site, profile)

    def registered(self, owner: Call, profile: Profile) -> list[Held]:
        calls = self.attached(owner, *_REGISTERING)
        return [tool for call in calls for tool in self._optioned(call.argument(*_FUNCTION), options_of(call), profile)]

    def _optioned(self, function: Value | None, options: Call, profile: Profile) -> list[Held]:
        tools = self.resolve([function], options.site, profile)
        for tool in tools:
            tool.name = shapes.text_of(options, "name") or tool.name
            tool.description = shapes.text_of(options, "description") or tool.description
            tool.definition = options
            self._approve(tool, options.kwargs.get(_APPROVAL), _APPROVAL, options, profile)
            profile.settle(tool, self._scene.interceptors.gate(tool, options.argument("args_validator"), unless_raises))
        return tools

    def _approve(self, tool: Held, flag: Value | None, option: str, call: Call, profile: Profile) -> None:
        profile.settle(tool, self._scene.interceptors.flag(tool, flag, option, call.place(option)))

    def _read(self, value: Value, profile: Profile) -> list[Held] | None:
        call = value.base if type(value) is Instance else value
        if type(call) is not Call or call.wraps or not call.package.startswith("pydantic_ai"):
            tool = toolbox.from_function(value, self._injected)
            return [tool] if tool else self._scene.foreign(value, profile)
        if shapes.is_constructor(call, "Tool") or call.leaf == "from_schema":
            return self._optioned(call.argument(0, "function"), call, profile)
        if call.leaf == "tool_from_langchain":
            return self.resolve(call.args[:1], call.site, profile)
        if call.leaf in _WRAPPERS or call.leaf in _WRAPPERS.values():
            return self._wrapped(call, profile)
        if call.leaf == "WrapperToolset":
            return self._subclassed(value, call, profile)
        if call.leaf in _CONTAINERS:
            return self._contained(call, profile)
        if call.leaf in _SERVERS or call.leaf.startswith("MCPServer"):
            return self._served(call, profile)
        return toolbox.from_library(self._scene.taxonomy, call)

    def _contained(self, call: Call, profile: Profile) -> list[Held]:
        given = [call.argument(0, "tools", "toolset", "tool"), call.argument("toolsets")]
        listed, registered = self.resolve(given, call.site, profile), self.registered(call, profile)
        toolbox.note_spread(call, "tools", profile)
        # A decorator's own `requires_approval` beats the toolset's.
        inheriting = (e for e in registered if not any(map(shapes.is_given, shapes.field(e.definition, _APPROVAL))))
        for tool in (*listed, *inheriting):
            self._approve(tool, call.kwargs.get(_APPROVAL), _APPROVAL, call, profile)
        return listed + registered

    def _subclassed(self, toolset: Value, call: Call, profile: Profile) -> list[Held]:
        def proceeds(run: Run, scenario: Naming) -> bool:
            return any(each.leaf == "call_tool" for each in run.calls)

        tools = self.resolve([call.argument(0, "wrapped")], call.site, profile)
        method = self._scene.trace.attribute(toolset, "call_tool")
        for tool in tools if method and proceeds(self._scene.once(toolset, method, list), Naming(None)) else ():
            profile.settle(tool, self._scene.interceptors.gate(tool, method, proceeds))
        return tools

    def _served(self, call: Call, profile: Profile) -> list[Held]:
        target = call.argument(0, "client", "url", "command", "config_path")
        if call.leaf == "MCPServerStdio":
            target = named({"command": join([target]), "args": join([call.argument(1, "args")])} | call.kwargs)
        elif call.leaf.startswith("load_"):
            target = self._scene.trace.config(spell(target), call.site)
        allowed = shapes.names(call.kwargs.get("allowed_tools"))
        tools = self._scene.servers.behind(target, call.site, profile, allowed)
        prefix = shapes.text_of(call, "tool_prefix")
        for tool in tools:
            tool.fix = "Use the toolset's `.approval_required()`, and add `DeferredToolRequests` to `output_type`."
            tool.definition = call
        return [toolbox.renamed(tool, prefix and f"{prefix}_{tool.name}") for tool in tools]

    def _wrapped(self, call: Call, profile: Profile) -> list[Held]:
        is_method = call.leaf in _WRAPPERS
        inner, *rest = (call.receiver, *call.arguments) if is_method else (*call.arguments, None)
        kind, option = _WRAPPERS.get(call.leaf, call.leaf), next(iter(rest), None)
        tools = self.resolve([inner], call.site, profile)
        if kind == "FilteredToolset":
            return [tool for tool in tools if self._scene.interceptors.admits(tool, option)]
        if kind == "PrefixedToolset":
            return [toolbox.renamed(tool, literal(option) and f"{literal(option)}_{tool.name}") for tool in tools]
        if kind == "RenamedToolset":
            names = {literal(old): literal(new) for new, old in shapes.mapping(option)}
            return [toolbox.renamed(tool, names.get(tool.name)) for tool in tools]
        for tool in tools if kind == "ApprovalRequiredToolset" else ():
            self._approve(tool, option or TRUE, "approval_required", call, profile)
        return [replace(tool) for tool in tools]
