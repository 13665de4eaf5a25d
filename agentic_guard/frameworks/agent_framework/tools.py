"""Tools, MCP servers and context providers, with their approval modes."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.contexts import annotated
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literals
from agentic_guard.interpret.trace import Parameter
from agentic_guard.interpret.values import Bound, Call, Const, Instance, Map, Site, Value, join, named
from agentic_guard.ir import FalseGate, Gate
from agentic_guard.taxonomy import ToolsRow

ALWAYS, NEVER = "always_require", "never_require"
RESUME = "Then ask a person about each of `result.user_input_requests`, and run again on the same session."
_FUNCTIONS = ("tool", "ai_function", "FunctionTool", "AIFunction")
_SERVERS = ("MCPStdioTool", "MCPStreamableHTTPTool", "MCPWebsocketTool", "HostedMCPTool", "get_mcp_tool")
_CODE = ("ExecuteCodeTool", "CodeActProvider")
_ASKING = ("LocalShellTool", "DockerShellTool", "FileAccessProvider")
"""They ask unless told not to."""
_TOOLLESS = (
    *("HistoryProvider", "CompactionProvider", "TodoProvider", "AgentModeProvider"),
    *("ShellEnvironmentProvider", "SecureAgentConfig"),
)
"""How the names end of the providers that bring neither outside text nor a sink."""
_DEFAULTS = {"FileMemoryProvider": "disable_file_memory", "get_web_search_tool": "disable_web_search"}
"""What a harness has, and the option that takes each away."""
_SKILLS = ToolsRow(sinks={"run_skill_script": "high"}, harmless=["load_skill", "read_skill_resource"])


def is_ours(call: Call) -> bool:
    return call.package.startswith("agent_framework")


def _injected(parameter: Parameter) -> Value | None:
    return parameter.input("unseen") if annotated(parameter, "FunctionInvocationContext") else None


class Tools:
    def __init__(self, scene: Scene, agents: Callable[[Value | None], list[Draft]]) -> None:
        self._scene = scene
        self._agents = agents

    def resolve(self, values: Iterable[Value | None], site: Site, profile: Profile) -> list[Held]:
        return toolbox.resolve(values, self._read, site, profile)

    def _read(self, value: Value, profile: Profile) -> list[Held] | None:
        call = value.callee if type(value) is Bound else value.base if type(value) is Instance else value
        if type(call) is Call and call.leaf in _FUNCTIONS and is_ours(call):
            return self._function(value, call, profile)
        if type(call) is not Call or call.wraps:
            tool = toolbox.from_function(value, _injected)
            return [tool] if tool else self._scene.foreign(value, profile)
        if call.leaf == "as_tool" and (agents := self._agents(call.receiver)):
            tools = _delegates(agents, call.site, shapes.text_of(call, "name"))
            return [replace(tool, gate=gate) if isinstance(gate := _mode(tool, call), Gate) else tool for tool in tools]
        if servers := shapes.built(call, *_SERVERS):
            return self._served(servers[0], profile)
        if call.leaf == "get_shell_tool":
            return self._shell(call, profile)
        return self._library(call, profile) or self._scene.foreign(value, profile)

    def _function(self, value: Value, call: Call, profile: Profile) -> list[Held] | None:
        # `@tool(...)` is two calls, and the options are on the first.
        options = call.callee if type(call.callee) is Call else call
        body = value if type(value) is Bound else call.argument("func", 0)
        name, description = shapes.text_of(options, "name"), shapes.text_of(options, "description")
        tool = toolbox.from_callable(self._scene.taxonomy, body, call.site, _injected)
        if tool is None:
            # With no function, the call goes back to the caller's own code.
            return [Held(name, call.site, description or "", inert=not shapes.is_given(body))] if name else None
        tool = replace(toolbox.renamed(tool, name), description=description or tool.description, definition=options)
        profile.settle(tool, _mode(tool, options))
        return [tool]

    def _served(self, call: Call, profile: Profile) -> list[Held]:
        key = "command" if call.leaf == "MCPStdioTool" else "url"
        target = named({key: join([call.argument(1)])} | call.kwargs)
        allowed = shapes.names(call.kwargs.get("allowed_tools"))
        tools = self._scene.servers.behind(target, call.site, profile, allowed, shapes.text_of(call, 0, "name"))
        for tool in tools:
            tool.fix = f'Give the server `approval_mode="{ALWAYS}"`. {RESUME}'
            tool.definition = call
            profile.settle(tool, _mode(tool, call))
        prefix = shapes.text_of(call, "tool_name_prefix")
        return [toolbox.renamed(tool, prefix and f"{prefix}_{tool.name}") for tool in tools]

    def _shell(self, call: Call, profile: Profile) -> list[Held]:
        function = call.kwargs.get("func")
        row = self._scene.taxonomy.library("agent_framework.get_shell_tool" + ".container" * (function is None))
        tools = toolbox.from_row(row, call.site) if row else []
        for inner in self.resolve([function], call.site, profile)[:1]:
            tools = [replace(toolbox.renamed(tool, inner.name), gate=inner.gate) for tool in tools]
        for tool in tools:
            profile.settle(tool, _mode(tool, call))
        return tools

    def _library(self, call: Call, profile: Profile) -> list[Held]:
        tools = toolbox.from_library(self._scene.taxonomy, call) or []
        for maker in shapes.built(call, *_ASKING):
            mode = maker.kwargs.get("approval_mode")
            if not shapes.is_given(mode) or shapes.is_constant(mode, ALWAYS):
                tools = _asking(tools, maker, "disable_write_tool_approval")
        if call.leaf.endswith(_CODE):
            for tool in tools:
                tool.fix = f'Give `{call.leaf}` `approval_mode="{ALWAYS}"`. {RESUME}'
                profile.settle(tool, _mode(tool, call))
        # The code that a model writes can call the tools that are passed in. It asks once any of them would.
        inner = self.resolve([call.kwargs.get("tools")], call.site, profile) if tools else []
        gate = next((tool.gate for tool in (*inner, *tools) if tool.gate), None) if inner else None
        return [replace(tool, gate=tool.gate or gate) for tool in (*tools, *inner)]

    def provided(self, provider: Value, site: Site, profile: Profile) -> list[Held]:
        """The tools of a library's context provider."""
        if type(provider) is Call and is_ours(provider) and provider.leaf.endswith(_TOOLLESS):
            return []
        for maker in (call for call in shapes.calls_in(provider) if "SkillsProvider" in call.name):
            return _asking(toolbox.from_row(_SKILLS, maker.site), maker, "disable_run_skill_script_approval")
        for maker in shapes.built(provider, "BackgroundAgentsProvider"):
            return self._background(maker.argument(0, "agents"), site, profile)
        return self.resolve([provider], site, profile)

    def _background(self, agents: Value | None, site: Site, profile: Profile) -> list[Held]:
        def read(value: Value, into: Profile) -> list[Held] | None:
            return _delegates(self._agents(value), site) or None

        return toolbox.resolve([agents], read, site, profile)

    def harness(self, call: Call, profile: Profile) -> list[Held]:
        """What `create_harness_agent` adds by default, and for its options."""

        def built_in(name: str) -> list[Held]:
            row = self._scene.taxonomy.library(f"agent_framework.{name}")
            return toolbox.from_row(row, call.site, call.leaf) if row else []

        tools = self._background(call.kwargs.get("background_agents"), call.place("background_agents"), profile)
        for name, switch in _DEFAULTS.items():
            tools += [] if self._scene.gates.is_on(call.kwargs.get(switch)) else built_in(name)
        if shapes.is_given(call.kwargs.get("file_access_store")):
            tools += _asking(built_in("FileAccessProvider"), call, "file_access_disable_write_tool_approval")
        if shapes.is_given(call.kwargs.get("skills_paths")):
            tools += _asking(toolbox.from_row(_SKILLS, call.site, call.leaf), call, "")
        return tools


def _delegates(agents: list[Draft], site: Site, name: str | None = None) -> list[Held]:
    return [Held(name or each.name, site, inert=True, delegate=each) for each in agents]


def _asking(tools: list[Held], maker: Call, switch: str) -> list[Held]:
    """They ask a person, unless the switch may be on."""
    if switch in maker.kwargs and not shapes.is_constant(maker.kwargs[switch], False):
        return tools
    return [replace(tool, gate=approval(f"`{maker.leaf}` asks by default", maker.site)) for tool in tools]


def _mode(tool: Held, call: Call) -> Gate | FalseGate | None:
    mode, site = call.kwargs.get("approval_mode"), call.place("approval_mode")
    always, never = (literals(join(shapes.field(mode, f"{key}_approval"))) for key in (ALWAYS, NEVER))
    by_default = shapes.is_constant(join(shapes.field(mode, "default")), ALWAYS) and tool.name not in never
    if shapes.is_constant(mode, ALWAYS) or tool.name in always or by_default:
        return approval("`approval_mode` stops the run for a person", site)
    remedy = f'Write `approval_mode="{ALWAYS}"`.'
    if type(mode) is Map and never and not always and tool.name not in never:
        problem = f"Listing other tools under `{NEVER}_approval` does not make `{tool.name}` need approval."
    elif type(mode) is Const and mode.value and mode.value != NEVER:
        problem = (
            f"`{mode.value}` is no approval mode. It is accepted without an error, and `{tool.name}` runs unasked."
        )
    else:
        return None
    return FalseGate("approval_mode", site.location, problem, remedy, (tool.name,))
