"""What an entry in an agent's `tools` is."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.contexts import annotated
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import Parameter, function_of
from agentic_guard.interpret.values import Call, Instance, Site, Slot, Value, join
from agentic_guard.ir import FalseGate

ANSWER = 'The run then emits `adk_request_confirmation`: answer it with a person\'s `{"confirmed": ...}`.'
_FUNCTIONS = ("FunctionTool", "LongRunningFunctionTool", "AuthenticatedFunctionTool")
_FOREIGN = ("LangchainTool", "CrewaiTool")


class Tools:
    def __init__(self, scene: Scene, context: Slot, agents: Callable[[Value | None], list[Draft]]) -> None:
        self._scene = scene
        self._context = context
        self._agents = agents

    def _injected(self, parameter: Parameter) -> Value | None:
        is_context = parameter.name == "tool_context" or annotated(parameter, "ToolContext", "Context")
        return self._context if is_context else None

    def resolve(self, values: Iterable[Value | None], site: Site, profile: Profile) -> list[Held]:
        return toolbox.resolve(values, self._read, site, profile)

    def _read(self, value: Value, profile: Profile) -> list[Held] | None:
        call = value.base if type(value) is Instance else value
        if type(value) is Instance and (lister := self._scene.trace.attribute(value, "get_tools")):
            listed = self._scene.once(value, lister, lambda: [self._context]).result
            # A toolset that passes on what its base class lists is read as that class.
            inherits = any(e is call for item in shapes.flatten(listed) for e in shapes.calls_in(item.value))
            return self.resolve([call if inherits else listed], value.site, profile)
        if type(call) is not Call or call.wraps or not call.name.startswith("google.adk"):
            tool = toolbox.from_function(value, self._injected)
            return [tool] if tool else self._scene.foreign(value, profile)
        if body := self._scene.trace.attribute(value, "run_async"):
            name, description = shapes.text_of(call, "name"), shapes.text_of(call, "description")
            return [Held(name or call.leaf, call.site, description or "", body, self._injected)]
        if call.leaf in _FUNCTIONS:
            return self._function(call, profile)
        if call.leaf in _FOREIGN:
            inner = self.resolve([call.argument(0, "tool")], call.site, profile)
            return [toolbox.renamed(tool, shapes.text_of(call, "name")) for tool in inner]
        if call.leaf == "AgentTool":
            agent = call.argument(0, "agent")
            name = next(map(literal, shapes.field(agent, "name")), None)
            return [
                Held(name or each.name, call.site, inert=True, delegate=each) for each in self._agents(agent)
            ] or None
        for server in shapes.calls_in(call):
            if server.name.lower().endswith(("mcptoolset", "from_server")):
                return self._served(server, profile)
        return self._library(call)

    def _function(self, call: Call, profile: Profile) -> list[Held]:
        tools = self.resolve([call.argument(0, "func")], call.site, profile)
        for tool in tools:
            tool.definition = call
            self._confirm(tool, call, profile)
            if call.leaf == "LongRunningFunctionTool" and tool.body and self._scene.bodies.acts(tool):
                problem = f"`LongRunningFunctionTool` runs the body of `{tool.name}` at once, and only then waits."
                remedy = f"Use `FunctionTool({tool.name}, require_confirmation=True)`."
                profile.settle(tool, FalseGate(call.leaf, call.site.location, problem, remedy, (tool.name,)))
        return tools

    def _confirm(self, tool: Held, call: Call, profile: Profile) -> None:
        option = "require_confirmation"
        profile.settle(tool, self._scene.interceptors.flag(tool, call.kwargs.get(option), option, call.place(option)))

    def _served(self, call: Call, profile: Profile) -> list[Held]:
        given, keep = call.argument("connection_params", 0), call.kwargs.get("tool_filter")
        allowed = None if function_of(keep) else shapes.names(keep) or None  # An empty filter lets all through.
        target = join(shapes.field(given, "server_params") or [given])
        tools = self._scene.servers.behind(target, call.site, profile, allowed)
        tools = [tool for tool in tools if self._scene.interceptors.admits(tool, keep)]
        for tool in tools:
            tool.fix = f"Give the toolset `require_confirmation=True`, or leave `{tool.name}` out of its `tool_filter`."
            tool.definition = call
            self._confirm(tool, call, profile)
        prefix = shapes.text_of(call, "tool_name_prefix")
        return [toolbox.renamed(tool, prefix and f"{prefix}_{tool.name}") for tool in tools]

    def _library(self, call: Call) -> list[Held] | None:
        variant = None
        if call.leaf == "EnvironmentToolset" and not shapes.built(call.argument("environment"), "LocalEnvironment"):
            variant = "google.adk.EnvironmentToolset.sandbox"
        modes = shapes.field(call.kwargs.get("bigquery_tool_config"), "write_mode")
        if any(getattr(mode, "leaf", "") != "BLOCKED" for mode in modes):
            variant = "google.adk.BigQueryToolset.write"
        if variant and (row := self._scene.taxonomy.library(variant)):
            return toolbox.from_row(row, call.site, call.leaf)
        tools = toolbox.from_library(self._scene.taxonomy, call)
        if tools and call.leaf == "ExecuteBashTool":
            return [replace(tool, gate=approval("`ExecuteBashTool` always asks", call.site)) for tool in tools]
        return [toolbox.renamed(tools[0], shapes.text_of(call, "name"))] if tools and len(tools) == 1 else tools
