"""MCP servers, local and hosted, with their filters and approval policies."""

from dataclasses import replace
from functools import partial

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.connections import Connection
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.openai_agents import approvals
from agentic_guard.interpret.spelling import literal, literals
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import Call, Site, Value, join
from agentic_guard.ir import FalseGate, Gate

_LOCAL = ("MCPServerStdio", "MCPServerSse", "MCPServerStreamableHttp")
_RESUME = "Then ask a person about each of `result.interruptions`."


def server_tools(scene: Scene, value: Value, profile: Profile, time: int = 0) -> list[Held] | None:
    """The tools of a server, behind the filter that it has at `time`."""
    for manager in shapes.built(value, "MCPServerManager"):
        servers = [manager.argument(0, "servers")]
        return toolbox.resolve(servers, partial(server_tools, scene, time=time), manager.site, profile)
    found = [_local(scene, call, profile, time) for call in shapes.built(value, *_LOCAL)]
    return [tool for tools in found for tool in tools] if found else None


def _local(scene: Scene, call: Call, profile: Profile, time: int) -> list[Held]:
    connection = Connection.read(call.argument(0, "params"), call.site, shapes.text_of(call, "name"))
    stored = [each.value for each in call.stored("tool_filter") if getattr(each.value, "time", time) < time]
    tool_filter = stored[-1] if stored else call.kwargs.get("tool_filter")
    allowed = shapes.field(tool_filter, "allowed_tool_names") or [
        each.args[0] for each in shapes.built(tool_filter, "create_static_tool_filter") if each.args
    ]
    blocked = literals(join(shapes.field(tool_filter, "blocked_tool_names")))
    tools = toolbox.connected(*scene.servers.tools(connection), shapes.names(*allowed), call.site, profile)
    tools = [
        replace(tool) for tool in tools if tool.name not in blocked and scene.interceptors.admits(tool, tool_filter)
    ]
    for tool in tools:
        tool.definition = call
        tool.fix = f'Give the server `require_approval={{"{tool.name}": "always"}}`, or `"always"` for all. {_RESUME}'
        verdict = _policy(scene, tool, call.kwargs.get("require_approval"), call.place("require_approval"))
        profile.settle(tool, verdict)
    return tools


def hosted_tools(scene: Scene, call: Call, profile: Profile) -> list[Held]:
    config = call.argument(0, "tool_config")
    label = next(map(literal, shapes.field(config, "connector_id", "server_label")), None)
    listed = shapes.field(config, "allowed_tools")
    allowed = shapes.names(*(shapes.field(join(listed), "tool_names") or listed))
    tools = toolbox.connected(
        *scene.servers.tools(Connection.read(config, call.site, label)), allowed, call.site, profile
    )
    for tool in tools:
        tool.definition = call
        tool.fix = f'Put `"require_approval": "always"` in `tool_config`. {_RESUME}'
        verdict = _policy(scene, tool, join(shapes.field(config, "require_approval")), call.site)
        if isinstance(verdict, Gate) and (callback := call.argument(1, "on_approval_request")):
            verdict = approvals.answered_by(scene, tool, callback, "on_approval_request", call)
        profile.settle(tool, verdict)
    return tools


def _policy(scene: Scene, tool: Held, policy: Value | None, site: Site) -> Gate | FalseGate | None:
    if function_of(policy):
        return scene.interceptors.flag(tool, policy, "require_approval", site)
    always, never = (shapes.field(join(shapes.field(policy, key)), "tool_names") for key in ("always", "never"))
    by_name = join(shapes.field(policy, tool.name))
    if any(shapes.is_constant(each, "always", True) for each in (policy, by_name)) or tool.name in literals(
        join(always)
    ):
        return approval("`require_approval` stops the run for a person", site)
    if never and not always and tool.name not in literals(join(never)):
        problem = f"Listing other tools under `never` does not make `{tool.name}` need approval."
        remedy = f'List it: `{{"always": {{"tool_names": ["{tool.name}"]}}}}`.'
        return FalseGate("require_approval", site.location, problem, remedy, (tool.name,))
    return None
