"""Tools from MCP servers, through LangChain's adapters."""

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.connections import Connection, connections
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.values import Call

_CLIENTS = ("MultiServerMCPClient", "MCPAdapter", "MCPToolkit")


def server_tools(scene: Scene, call: Call, profile: Profile) -> list[Held] | None:
    source = call.argument(0, "session", "connection") if call.leaf == "load_mcp_tools" else call
    clients = shapes.built(source, *_CLIENTS)
    if not clients and source is call:
        return None
    sessions = [each for each in shapes.calls_in(source) if each.leaf == "session"]
    only = literal(call.kwargs.get("server_name") or (sessions[0].argument(0, "server_name") if sessions else None))
    given = [(each.argument(0, "connections", "session"), each.site) for each in clients] or [(source, call.site)]
    found: list[Connection] = [each for value, site in given for each in connections(value, site)]
    return [
        tool
        for each in found
        if only in (None, each.name)
        for tool in toolbox.connected(*scene.servers.tools(each), None, call.site, profile)
    ]
