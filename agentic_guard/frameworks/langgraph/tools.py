"""What an entry in a list of tools is."""

from collections.abc import Iterable
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.provenance import RUNNING
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals
from agentic_guard.frameworks.langgraph.runs import TOOL_NODES, Runs, is_ours, store
from agentic_guard.frameworks.langgraph.servers import server_tools
from agentic_guard.interpret.annotations import alternatives, metadata
from agentic_guard.interpret.calls import SPREAD
from agentic_guard.interpret.machine import Names
from agentic_guard.interpret.spelling import literal, literals
from agentic_guard.interpret.trace import Parameter, function_of
from agentic_guard.interpret.values import (
    UNNAMED,
    Bound,
    Call,
    Class,
    Input,
    Instance,
    Map,
    Site,
    Symbol,
    Value,
    join,
    named,
)
from agentic_guard.taxonomy import ToolsRow

RUNS_TOOL = RUNNING | {"func"}

_CLASSES = ("Tool", "StructuredTool")
_INJECTED_TYPES = frozenset(["RunnableConfig", "InjectedToolArg", "InjectedToolCallId"])
_INJECTED_NAMES = frozenset(["run_manager", "callbacks"])
_COPIES = ("model_copy", "copy", "with_config", "with_retry", "with_fallbacks")
_ADAPTERS = ("convert_to_openai_function", "convert_to_openai_tool", "format_tool_to_openai_function")


def _injected(parameter: Parameter) -> Value | None:
    marks = (*alternatives(parameter.annotation), *metadata(parameter.annotation))
    types = {each.leaf for each in marks if isinstance(each, Symbol)}
    if types & {"InjectedStore", "BaseStore"}:
        return store(parameter.site)
    if "InjectedState" in types:
        return parameter.input("state")
    if "ToolRuntime" in types:
        known: Names = {"store": store(parameter.site), "state": Input(UNNAMED, "state", "state", parameter.site)}
        return named(known, spread=[parameter.input("unseen")])
    return parameter.input("unseen") if types & _INJECTED_TYPES or parameter.name in _INJECTED_NAMES else None


def _wrapped(call: Call) -> tuple[Value | None, str | None, str | None] | None:
    """The function, name and description, if the call makes a tool of a function."""
    if not is_ours(call):
        return None
    if call.leaf == "tool":
        # `@tool("name")` is two calls, and the options are on the first.
        options = call.callee if type(call.callee) is Call else call
        name = None if function_of(options.argument(0)) else shapes.text_of(options, 0, "name_or_callable")
        return call.argument(1, "runnable", 0), name, shapes.text_of(options, "description")
    if shapes.is_constructor(call, *_CLASSES):
        positions = (1, 0, 2)
    elif call.leaf == "from_function" and call.receiver and call.receiver.leaf in _CLASSES:
        positions = (0, 1, 2) if call.receiver.leaf == "Tool" else (0, 2, 3)
    else:
        return None
    body = next(filter(shapes.is_given, (call.argument(positions[0], "func"), call.argument("coroutine"))), None)
    return body, shapes.text_of(call, positions[1], "name"), shapes.text_of(call, positions[2], "description")


def forward(call: Call) -> Value | None:
    """`tool.invoke(arguments)` runs the tool's function, and so does invoking an `@entrypoint`."""
    tool = call.receiver
    if type(tool) is not Call or (call.leaf not in RUNS_TOOL and call.leaf not in ("stream", "astream")):
        return None
    if tool.leaf == "entrypoint" and tool.wraps:
        return Bound(tool.wraps, call.args[:1])
    body = (_wrapped(tool) or [None])[0]
    if tool.owner and (method := tool.owner.cls.find("_run")):
        body = Bound(method, (tool.owner,))
    if body is None or not function_of(body):
        return None
    given = call.argument(0, "input", "tool_input")
    if call.leaf != "func" and type(given) is Map:
        given = given.entries.get("args", given)
    if call.leaf != "func" and type(given) is Map:
        return Bound(body, (), {str(key): each for key, each in given.entries.items()} | {SPREAD: join(given.spread)})
    if call.leaf != "func" and isinstance(given, Symbol):
        return Bound(body, (), {SPREAD: given})
    return Bound(body, call.args[: None if call.leaf == "func" else 1], call.kwargs if call.leaf == "func" else {})


class Tools:
    def __init__(self, scene: Scene, runs: Runs) -> None:
        self._scene = scene
        self._runs = runs

    def resolve(self, values: Iterable[Value | None], site: Site, profile: Profile) -> list[Held]:
        return toolbox.resolve(values, self.read, site, profile)

    def invoked(self, call: Call) -> list[Held]:
        """The tools that code runs itself with this call."""
        if call.leaf not in RUNS_TOOL or call.receiver is None:
            return []
        found = (self.read(each.value, Profile()) for each in shapes.flatten(call.receiver))
        return [tool for tools in found for tool in tools or ()]

    def read(self, value: Value, profile: Profile) -> list[Held] | None:
        if type(value) is Class:  # Only a schema, even under `@tool`.
            return [Held(value.name, value.site, value.doc, inert=True, definition=value)]
        if type(value) is Map:
            return self._declared(value)
        call = value.base if type(value) is Instance else value.callee if type(value) is Bound else value
        if type(call) is not Call:
            tool = toolbox.from_function(value, _injected)
            return [tool] if tool else toolbox.from_library(self._scene.taxonomy, value)
        if nodes := shapes.built(call, *TOOL_NODES, "ToolExecutor"):
            return self._node(nodes[0], profile)
        if call.leaf in _COPIES and call.receiver:
            return self.resolve([call.receiver], call.site, profile)
        if call.leaf in _ADAPTERS:
            return self.resolve(call.args[:1], call.site, profile)
        tools = self._tools(value, call, profile)
        for tool in tools or ():
            if name := next((literal(each.value) for each in call.stored("name")), None):
                tool.listed_as, tool.name = tool.name, name
            if shapes.is_constant(call.kwargs.get("ask_human_input"), True):
                tool.gate = approval("`ask_human_input` asks a person first", call.site, pauses=False)
            profile.settle(tool, approvals.callback_gate(self._scene, tool, shapes.setting(call, "callbacks")))
        return tools

    def _node(self, node: Call, profile: Profile) -> list[Held]:
        tools = self.resolve([node.argument(0, "tools")], node.site, profile)
        approvals.apply_wrapper(self._scene, node.argument("wrap_tool_call", "awrap_tool_call"), tools, profile)
        for tool in tools:
            tool.around = node
        return tools

    def _tools(self, value: Value, call: Call, profile: Profile) -> list[Held] | None:
        scene = self._scene
        if type(value) is Instance and (body := self._method(value)):
            name, description = shapes.text_of(call, "name"), shapes.text_of(call, "description")
            return [Held(name or value.cls.name, value.cls.site, description or "", body, _injected, definition=value)]
        if parts := _wrapped(call):
            return self._wrapping(value if type(value) is Bound else parts[0], call, *parts[1:])
        if call.leaf == "as_tool":
            name = shapes.text_of(call, "name") or call.variable or "as_tool"
            if agents := self._runs.agents(call.receiver):
                return [Held(name, call.site, inert=True, delegate=each) for each in agents]
            return [Held(name, call.site, shapes.text_of(call, "description") or "", definition=call)]
        if call.leaf == "create_handoff_tool" and is_ours(call):
            name = shapes.text_of(call, "name") or f"transfer_to_{shapes.text_of(call, 'agent_name')}".lower()
            return [Held(name.replace(" ", "_"), call.site, inert=True)]
        if call.leaf == "create_forward_message_tool" and is_ours(call):
            return [Held("forward_message", call.site, inert=True)]
        if call.leaf == "load_tools":
            keys = shapes.names(call.argument(0, "tool_names")) or []
            rows = [scene.taxonomy.library(f"{call.name}.{key}") for key in keys]
            found = [tool for row in rows if row for tool in toolbox.from_row(row, call.site)]
            return found + [Held(key, call.site) for key, row in zip(keys, rows, strict=True) if not row] or None
        if (served := server_tools(scene, call, profile)) is not None:
            return served
        tools = toolbox.from_library(scene.taxonomy, call)
        if tools and len(tools) == 1:
            position = (1,) if call.leaf == "create_retriever_tool" else ()
            if position and scene.provenance.is_own_index(call.argument(0, "retriever")):
                tools[0].row = ToolsRow(harmless=[tools[0].name], rationale="it searches the operator's own text")
            return [toolbox.renamed(tools[0], shapes.text_of(call, "name", *position))]
        plain = toolbox.from_function(value, _injected)
        return tools or ([plain] if plain else None)

    def _method(self, tool: Instance) -> Value | None:
        """The body of a `BaseTool` subclass. One of its two methods often only raises."""
        methods = [self._scene.trace.attribute(tool, name) for name in ("_run", "_arun")]
        return max(filter(None, methods), key=self._scene.trace.size, default=None)

    def _wrapping(self, body: Value | None, call: Call, name: str | None, description: str | None) -> list[Held] | None:
        if type(body) is Class:
            return self.read(body, Profile())
        if agents := self._runs.agents(getattr(body, "parent", None)):  # `func=agent.invoke`
            return [Held(name or each.name, call.site, inert=True, delegate=each) for each in agents]
        inner = self.read(body, Profile()) if type(body) is Call and _wrapped(body) else None
        tool = inner[0] if inner else toolbox.from_callable(self._scene.taxonomy, body, call.site, _injected)
        if tool is None:
            return [Held(name, call.site, description or "", definition=call)] if name else None
        return [replace(toolbox.renamed(tool, name), description=description or tool.description, definition=call)]

    def _declared(self, spec: Map) -> list[Held] | None:
        """A provider's own tool, or a function's schema."""
        if spec.site is None:
            return None
        kind = next(iter(literals(spec.entries.get("type"))), None) or str(next(iter(spec.entries), ""))
        inner = join([spec, *shapes.field(spec, "function")])
        name = next(map(literal, shapes.field(inner, "name")), None)
        if row := self._scene.taxonomy.library(f"provider.{kind}"):
            return [toolbox.renamed(tool, name) for tool in toolbox.from_row(row, spec.site)]
        description = next(map(literal, shapes.field(inner, "description")), None)
        return [Held(name, spec.site, description or "")] if name else None
