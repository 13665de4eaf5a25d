"""Tools, MCP servers, and the hooks that run before a tool."""

import re
from dataclasses import replace
from difflib import get_close_matches

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literals
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import Bound, Call, Const, Instance, Member, Value, join, options
from agentic_guard.ir import FalseGate
from agentic_guard.taxonomy import ToolsRow

MEMORY = ToolsRow(private=["search_memory"], sinks={"save_to_memory": "medium"})
_APPROVAL_SINCE = (1, 15, 53)
_FLOOR = re.compile(r"\bcrewai(?:\[[\w, -]*\])?\s*[>=~]=\s*(\d+)\.(\d+)\.(\d+)")


def spoken(name: str) -> str:
    """The name that the model sees: `Send Mail` is `send_mail`."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", re.sub("['\"]", "", name))
    return re.sub(r"[^a-z0-9]+", "_", parted.lower()).strip("_") or name


def read(scene: Scene, value: Value, profile: Profile) -> list[Held] | None:
    for adapter in shapes.built(value, "MCPServerAdapter", "get_mcp_tools"):
        return _adapted(scene, adapter, value, profile)
    call = value.base if type(value) is Instance else value.callee if type(value) is Bound else value
    if type(call) is not Call or not call.package.startswith("crewai"):
        return None
    if type(value) is Instance and (body := scene.trace.attribute(value, "_run")):
        name, description = shapes.text_of(call, "name"), shapes.text_of(call, "description")
        return [Held(spoken(name or value.cls.name), value.cls.site, description or "", body, definition=value)]
    if call.leaf == "tool" and (tool := toolbox.from_function(value if type(value) is Bound else call.argument(0))):
        name = shapes.text_of(call.callee, 0) if type(call.callee) is Call else None
        return [replace(tool, name=spoken(name or tool.name))]
    if call.leaf in ("from_function", "Tool") and (tool := toolbox.from_function(call.argument("func", 0))):
        name, description = shapes.text_of(call, "name", 1), shapes.text_of(call, "description", 2)
        return [replace(tool, name=spoken(name or tool.name), description=description or tool.description)]
    if call.leaf == "from_langchain" and call.args:
        return scene.foreign(call.args[0], profile)
    unsafe = call.leaf == "CodeInterpreterTool" and scene.gates.is_on(call.kwargs.get("unsafe_mode"))
    tools = interpreter(scene, call, unsafe=True) if unsafe else toolbox.from_library(scene.taxonomy, call)
    return [toolbox.renamed(tools[0], shapes.text_of(call, "name"))] if tools and len(tools) == 1 else tools


def _adapted(scene: Scene, adapter: Call, picked: Value, profile: Profile) -> list[Held]:
    """An adapter's tools: all, those that it is told to keep, or one that is picked by name."""
    servers, *kept = adapter.args or [adapter.argument("serverparams")]
    if adapter.leaf == "get_mcp_tools":
        servers, kept = adapter.callee, [*adapter.args]
    allowed = shapes.names(*kept, *(each.argument(0) for each in shapes.built(picked, "filter_by_names")))
    if type(picked) is Member and isinstance(picked.key, str) and picked.key != "tools":
        allowed = [picked.key]
    listed = shapes.flatten(servers)
    return [tool for item in listed for tool in scene.servers.behind(item.value, adapter.site, profile, allowed)]


def interpreter(scene: Scene, call: Call, *, unsafe: bool) -> list[Held]:
    row = scene.taxonomy.library("crewai_tools.CodeInterpreterTool" + ".unsafe" * unsafe)
    return toolbox.from_row(row, call.site) if row else []


def served(scene: Scene, agent: Call, server: Value, profile: Profile) -> list[Held]:
    keep = join(shapes.field(server, "tool_filter"))
    static = shapes.built(keep, "create_static_tool_filter")
    allowed = shapes.names(*(each.argument(0, "allowed_tool_names") for each in static))
    blocked = literals(join(each.argument(1, "blocked_tool_names") for each in static))
    tools = scene.servers.behind(server, getattr(server, "site", None) or agent.place("mcps"), profile, allowed)
    return [tool for tool in tools if tool.name not in blocked and scene.interceptors.admits(tool, keep)]


def apply_hook(scene: Scene, hook: Call, role: str | None, profile: Profile) -> None:
    """Only `False` and `HookAborted` block. Any other exception is swallowed, and the tool runs."""

    def proceeds(run: Run, scenario: Naming) -> bool:
        if not run.returns:
            return not any(call.leaf == "HookAborted" for call in run.calls)
        answers = (
            each.value if type(each) is Const else scene.gates.truth(each, scenario) for each in options(run.result)
        )
        return any(answer is not False for answer in answers)

    function = hook.argument(0)
    # A filter covers only what the code shows it to name.
    filters = hook.callee.kwargs if type(hook.callee) is Call else {}
    if shapes.flatten(filters.get("agents")) and role not in literals(filters["agents"]):
        return
    names = [tool.name for tool in profile.tools]
    covered = [spoken(name) for name in literals(filters["tools"])] if shapes.flatten(filters.get("tools")) else names
    meant = [near for name in covered if name not in names for near in get_close_matches(name, names, 1, 0.85)]
    for tool in profile.tools if function_of(function) else ():
        if tool.name in covered and "before" in hook.leaf:
            remedy = "Return `False` on a refusal: no other value and no ordinary exception blocks the call."
            gate = scene.interceptors.gate(tool, function, proceeds)
            profile.settle(tool, gate or scene.interceptors.unheeded(tool, function, remedy))
        elif tool.name in (*covered, *meant):
            remedy = f'Only `@before_tool_call(tools=["{tool.name}"])`, with the exact name, runs before the tool.'
            profile.settle(tool, scene.interceptors.unheeded(tool, function, remedy))


def apply_approval_list(scene: Scene, agent: Call, listed: list[str], profile: Profile) -> None:
    """An earlier release drops the keyword without a word, so it holds only if the project requires a later one."""
    site = agent.place("tools_requiring_approval")
    found = (_FLOOR.search(scene.trace.text(name, site) or "") for name in ("pyproject.toml", "requirements.txt"))
    holds = any(match and tuple(map(int, match.groups())) >= _APPROVAL_SINCE for match in found)
    since = ".".join(map(str, _APPROVAL_SINCE))
    for tool in (each for each in profile.tools if each.name in map(spoken, listed)):
        problem = f"Before {since}, CrewAI ignores `tools_requiring_approval`, and the project allows such a release."
        false = FalseGate(
            "tools_requiring_approval", site.location, problem, f"Require `crewai>={since}`.", (tool.name,)
        )
        profile.settle(tool, approval("`tools_requiring_approval` holds it for a person", site) if holds else false)
