"""MCP servers: the tools that a project's own servers define, and which server a client connects to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from agentic_guard.analysis import shapes
from agentic_guard.analysis.connections import PACKAGES, Connection, connections
from agentic_guard.analysis.contexts import annotated
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval, has_box
from agentic_guard.analysis.toolbox import connected, from_function, from_row
from agentic_guard.interpret.annotations import metadata
from agentic_guard.interpret.spelling import HOLE, literal, literals, spell
from agentic_guard.interpret.trace import Parameter, Trace, function_of
from agentic_guard.interpret.values import UNNAMED, Call, Const, Input, Site, Value, join, named
from agentic_guard.ir import Confidence, Gate, Severity, Step
from agentic_guard.taxonomy import Taxonomy, ToolsRow, words

_CONSTRUCTORS = frozenset(["FastMCP", "MCPServer", "Server"])
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w-]+)(?::(\d+))?(?:/|$)")
_DEFAULT_PORT = "8000"


@dataclass(slots=True, eq=False)
class Server:
    call: Call
    registrations: list[Call] = field(default_factory=list)
    runs: list[Call] = field(default_factory=list)
    mounted: list[Value] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)


def _is_read_only(tool: Call) -> bool:
    return shapes.is_constant(
        join(shapes.field(tool.kwargs.get("annotations"), "readOnlyHint", "read_only_hint")), True
    )


class Servers:
    def __init__(self, trace: Trace, taxonomy: Taxonomy, files: Sequence[Path], catch_up: Callable[[], None]) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._files = files
        self._catch_up = catch_up
        self.own: dict[Call, Server] = {}

    def see(self, call: Call) -> None:
        if call.package not in PACKAGES:
            return
        if call.leaf in _CONSTRUCTORS and type(call.callee) is not Call:
            self.own[call] = Server(call)
        for server in self.among(call.callee):
            if call.leaf in ("tool", "add_tool", "list_tools", "call_tool") and function_of(call.argument(0, "fn")):
                server.registrations.append(call)
            elif call.leaf.startswith("run") or call.leaf.endswith("_app"):
                server.runs.append(call)
            elif call.leaf in ("mount", "import_server"):
                server.mounted += call.arguments
            elif call.leaf in ("disable", "remove_tool") and not call.conditions:
                server.disabled += literals(call.argument("names", "name", 0))

    def among(self, value: Value | None) -> list[Server]:
        return [self.own[call] for call in shapes.calls_in(value) if call in self.own]

    def behind(
        self, target: Value | None, site: Site, profile: Profile, allowed: list[str] | None, name: str | None = None
    ) -> list[Held]:
        """The tools of the servers that a client is pointed at, behind its filter."""
        if servers := self.among(target):
            return connected([tool for server in servers for tool in self.defined(server)], [], allowed, site, profile)
        found = [self.tools(replace(each, name=each.name or name)) for each in connections(target, site)]
        tools, unknown = ([each for pair in found for each in pair[0]], [each for pair in found for each in pair[1]])
        return connected(tools, unknown, allowed, site, profile)

    def tools(self, connection: Connection) -> tuple[list[Held], list[Step]]:
        """The tools behind a connection, and what is not known of them."""
        identities = connection.identities
        # A server whose address the code does not show may still be called by a well-known name.
        for identity in identities[:2] or filter(None, [connection.name]):
            # `name#SETTING` is the row of a server whose variable or flag switches more tools on.
            rows = (
                self._taxonomy.server(f"{identity}#{each}") for each in ("", *connection.settings, *connection.command)
            )
            if row := max(filter(None, rows), key=lambda each: len(each.sinks), default=None):
                tools = from_row(row, connection.site, bundle=identity.partition("?")[0].replace(HOLE, ""))
                if {*connection.command, *connection.settings} & set(row.read_only):
                    tools = [tool for tool in tools if tool.name not in row.sinks]
                return tools, []
        if tools := [tool for server in self._local(connection) for tool in self.defined(server)]:
            return tools, []
        label = (identities[0].partition("?")[0].replace(HOLE, "") if identities else "") or connection.name
        label = label and "/".join(label.split("/")[-3 * label.startswith("/") :])
        missing = f"the tools of the MCP server `{label}`" if label else "the tools of an MCP server"
        spoken = words(" ".join(filter(None, [label, connection.name])))
        telling = " ".join(word for word in spoken if not self._taxonomy.mentions(word, "transport"))
        return self._guess(telling, connection.name or label, connection.site), [
            Step(connection.site.location, missing)
        ]

    def _guess(self, subject: str, name: str | None, site: Site) -> list[Held]:
        """A server that is named for a thing is taken to read it, and to send it if it is a kind of message."""
        plain, read, send = (self._taxonomy.classify(f"{verb} {subject}") for verb in ("", "read", "send"))
        source = any(each and each.source for each in (plain, read))
        carries = any(self._taxonomy.mentions(subject, group) for group in ("mail", "chat"))
        level = (plain and plain.sink) or (send.sink if send and carries else None)
        if not name or not (source or level):
            return []
        sinks = {name: Severity(level).value} if level else {}
        row = ToolsRow(sources=[name] * source, sinks=sinks)  # type: ignore[arg-type]
        return [Held(name, site, row=row, bundle=name, confidence=Confidence.LOW)]

    def _local(self, connection: Connection) -> list[Server]:
        if path := self._script(connection):
            return self._started_by(path)
        address = _LOOPBACK.match(connection.url.partition("://")[2].replace(HOLE, _DEFAULT_PORT))
        if address is None:
            return []
        here = connection.site.unit.path

        def distance(path: Path) -> int:
            return next(steps for steps, folder in enumerate(here.parents) if path.is_relative_to(folder))

        # The server that listens there is the nearest one in the project on that port.
        nearest = min(map(distance, self._files), default=0)
        servers = [each for path in self._files if distance(path) == nearest for each in self._started_by(path)]
        listening = [
            each
            for each in servers
            if self._port(each) in (address[2], HOLE) or (address[2] is None and self._port(each))
        ]
        return listening if len(listening) == 1 else [each for each in listening if self._port(each) == address[2]]

    @staticmethod
    def _port(server: Server) -> str | None:
        """Where it listens; None if it only speaks over stdio."""
        if server.runs and all(
            run.leaf == "run" and literal(run.argument(0, "transport") or Const("stdio")) == "stdio"
            for run in server.runs
        ):
            return None
        given = [call.kwargs["port"] for call in (*server.runs, server.call) if "port" in call.kwargs]
        return spell(given[0]) if given else _DEFAULT_PORT if any(run.leaf == "run" for run in server.runs) else HOLE

    def _script(self, connection: Connection) -> Path | None:
        command, near = connection.command, connection.site
        flagged = dict(pairwise(command))
        folder = flagged.get("--directory") or connection.folder
        if module := flagged.get("-m"):
            names = [module.replace(".", "/") + ending for ending in (".py", "/__main__.py")]
            names += [f"src/{name}" for name in names]
        else:
            names = [word.partition(".py:")[0].removesuffix(".py") + ".py" for word in command if ".py" in word]
        tails = (name.rpartition(HOLE)[2].lstrip("/") if HOLE in name else name for name in names)
        candidates = [each for name in tails for each in (f"{folder}/{name}", name)[not folder or HOLE in folder :]]
        # A path on its author's machine, or from another working directory, still ends as it does here.
        candidates += [name.split("/", cut)[-1] for name in names for cut in range(1, name.count("/") + 1)]
        candidates = [each for each in candidates if each != "__main__.py"]
        return next(filter(None, (self._trace.find_script(near, each) for each in candidates)), None)

    def _started_by(self, path: Path) -> list[Server]:
        module = self._trace.script(path)
        self._catch_up()
        named = [server for value in module.scope.names.values() for server in self.among(value)]
        made = [
            each
            for each in self.own.values()
            if any((call.stack or (call.site,))[0].unit.path == path for call in (each.call, *each.runs))
        ]
        servers = list(dict.fromkeys([*named, *made]))
        return [each for each in servers if each.runs] or servers

    def defined(self, server: Server) -> list[Held]:
        """The tools that a server of the project offers."""
        servers = [server]
        for each in servers:
            servers += [inner for value in each.mounted for inner in self.among(value) if inner not in servers]
        bundle = shapes.text_of(server.call, 0, "name") or server.call.site.unit.path.stem
        return [
            replace(tool, bundle=bundle)
            for each in servers
            for tool in self._registered(each)
            if tool.name not in each.disabled
        ]

    def _registered(self, server: Server) -> list[Held]:
        listed = [item.value for item in shapes.flatten(server.call.kwargs.get("tools"))]
        tools = [tool for each in listed if (tool := from_function(each, self._injected))]
        handlers = {name: server.call.kwargs.get(f"on_{name}") for name in ("list_tools", "call_tool")}
        for call in server.registrations:
            function = call.argument(0, "fn")
            options = call.callee if type(call.callee) is Call else call
            if call.leaf in handlers:
                handlers[call.leaf] = function
            elif tool := from_function(function, self._injected):
                name = shapes.text_of(options, "name", 0 if options is not call else 1)
                description = shapes.text_of(options, "description")
                tool = replace(tool, name=name or tool.name, description=description or tool.description)
                tools.append(replace(tool, read_only=_is_read_only(options), gate=self._resolved(join([function]))))
        return tools + self._low_level(handlers["list_tools"], handlers["call_tool"])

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

    def _low_level(self, lister: Value | None, dispatcher: Value | None) -> list[Held]:
        """One function lists the tools, and another branches on the name."""
        if lister is None:
            return []
        result = self._trace.call(lister).result
        tools = []
        for item in shapes.flatten(result, *shapes.field(result, "tools")):
            if type(item.value) is Call and (name := shapes.text_of(item.value, "name")):
                description = shapes.text_of(item.value, "description") or ""
                tools.append(
                    Held(
                        name,
                        item.value.site,
                        description,
                        dispatcher,
                        partial(self._dispatching, name),
                        read_only=_is_read_only(item.value),
                    )
                )
        return tools
