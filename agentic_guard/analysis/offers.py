"""The tools that one MCP server of the project registers."""

from dataclasses import dataclass, field, replace
from functools import partial

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.contexts import annotated
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval, has_box
from agentic_guard.interpret.annotations import metadata
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import Parameter, Trace, function_of
from agentic_guard.interpret.values import UNNAMED, Call, Const, Input, Value, join, named
from agentic_guard.ir import Gate, Step

FUNCTION = ("fn", "name_or_fn", "tool", "func", 0)
"""The arguments that a registration takes its function as."""
PROXIES = ("as_proxy", "create_proxy")
_HANDLERS = ("list_tools", "call_tool")
_MAKERS = ("tool", "from_function", "FunctionTool")
_CONVERTERS = ("adk_to_mcp_tool_type",)
"""They list another framework's tool."""


@dataclass(slots=True, eq=False)
class Server:
    call: Call
    registrations: list[Call] = field(default_factory=list)
    runs: list[Call] = field(default_factory=list)
    mounts: list[Call] = field(default_factory=list)
    providers: list[Value] = field(default_factory=list)
    disabled: set[str] = field(default_factory=set)

    @property
    def name(self) -> str | None:
        return shapes.text_of(self.call, "name") if self.call.leaf in PROXIES else shapes.text_of(self.call, "name", 0)


class Offers:
    def __init__(self, trace: Trace) -> None:
        self._trace = trace

    def of(self, server: Server, profile: Profile) -> list[Held]:
        tools = toolbox.resolve([server.call.kwargs.get("tools")], self._read, server.call.site, profile)
        handlers = {name: server.call.kwargs.get(f"on_{name}") for name in _HANDLERS}
        for call in server.registrations:
            if call.leaf in handlers:
                handlers[call.leaf] = call.argument(*FUNCTION)
            else:
                tools += self._registered(call, profile)
        if any(handlers.values()):
            tools += self._low_level(server, handlers["list_tools"], handlers["call_tool"], profile)
        for provider in shapes.flatten(*server.providers):
            gap = f"the tools that come from {shapes.describe(provider.value)}"
            profile.unresolved.append(Step(server.call.site.location, gap))
        return tools

    def _read(self, value: Value, profile: Profile) -> list[Held] | None:
        if type(value) is Call and value.leaf in _MAKERS:
            return self._registered(value, profile)
        tool = toolbox.from_function(value, self._injected)
        return [replace(tool, gate=self._resolved(value))] if tool else None

    def _registered(self, call: Call, profile: Profile) -> list[Held]:
        # `@server.tool(...)` is two calls, and the options are on the first.
        options = call.callee if type(call.callee) is Call else call
        name = shapes.text_of(options, "name", 1 if options is call else 0)
        return [
            replace(
                tool,
                name=name or tool.name,
                description=_joined(shapes.text_of(options, "description") or tool.description, *self._notes(tool)),
                read_only=tool.read_only or _is_read_only(options),
            )
            for tool in toolbox.resolve([call.argument(*FUNCTION)], self._read, call.site, profile)
        ]

    def _notes(self, tool: Held) -> list[str | None]:
        """The descriptions of its parameters, which the model reads with the tool's own."""
        parameters = self._trace.parameters(tool.body) if tool.body else []
        markers = [marker for each in parameters for marker in (*metadata(each.annotation), each.default)]
        texts = [join(shapes.field(each, "description")) for each in markers]
        return [literal(each) for each in (*texts, *(each for one in parameters for each in metadata(one.annotation)))]

    def _elicited(self, parameter: Parameter) -> Call | None:
        """The question that fills a `Resolve` parameter."""
        markers = shapes.built(join(metadata(parameter.annotation)), "Resolve")
        calls = (call for marker in markers for call in self._trace.call(join(marker.args[:1])).calls)
        return next((call for call in calls if call.leaf == "Elicit"), None)

    def _injected(self, parameter: Parameter) -> Value | None:
        resolved = shapes.built(join(metadata(parameter.annotation)), "Resolve", "Depends")
        if resolved or annotated(parameter, "Context") or parameter.name == "ctx":
            return self._elicited(parameter) or parameter.input("unseen")
        return None

    def _resolved(self, function: Value) -> Gate | None:
        """A declined form stops the call, unless the body is handed the result. A box in it is the body's to test."""
        for parameter in self._trace.parameters(function):
            question = self._elicited(parameter)
            if question and not annotated(parameter, "ElicitationResult") and not has_box(self._trace, question):
                return approval("`Resolve` asks a person first", parameter.site)
        return None

    def _dispatching(self, name: str, parameter: Parameter) -> Value | None:
        if parameter.name == "params":
            return named({"name": Const(name), "arguments": Input(UNNAMED, "argument", "arguments", parameter.site)})
        return Const(name) if "name" in parameter.name else self._injected(parameter)

    def _low_level(self, server: Server, lister: Value | None, dispatcher: Value | None, into: Profile) -> list[Held]:
        """One function lists the tools, and another branches on the name."""

        def read(value: Value, profile: Profile) -> list[Held] | None:
            if type(value) is Call and value.leaf in _CONVERTERS:
                return toolbox.resolve(value.arguments, self._read, value.site, profile)
            if type(value) is not Call or not (name := shapes.text_of(value, "name")):
                return None
            properties = shapes.mapping(join(shapes.field(value.argument("inputSchema", "input_schema"), "properties")))
            notes = (literal(note) for _, each in properties for note in shapes.field(each, "description"))
            description = _joined(shapes.text_of(value, "description"), *notes)
            injected = partial(self._dispatching, name)
            return [Held(name, value.site, description, dispatcher, injected, read_only=_is_read_only(value))]

        if lister is None or function_of(lister) is None:
            into.unresolved.append(Step(server.call.site.location, "the result of its `list_tools`"))
            return []
        results = shapes.narrow(self._trace.call(lister).result)
        listed = (tools for each in results for tools in shapes.field(each, "tools") or [each])
        return toolbox.resolve(listed, read, server.call.site, into)


def _is_read_only(tool: Call) -> bool:
    hints = shapes.field(tool.kwargs.get("annotations"), "readOnlyHint", "read_only_hint")
    return shapes.is_constant(join(hints), True)


def _joined(*paragraphs: str | None) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, paragraphs)))
