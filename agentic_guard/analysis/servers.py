"""MCP servers: those that a project defines, and which server a client connects to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from agentic_guard.analysis import shapes
from agentic_guard.analysis.connections import PACKAGES, Connection, connections
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.offers import FUNCTION, PROXIES, Offers, Server
from agentic_guard.analysis.toolbox import connected, from_row
from agentic_guard.interpret.spelling import HOLE, literal, literals, spell
from agentic_guard.interpret.trace import Trace, function_of
from agentic_guard.interpret.values import Call, Const, Member, Site, Value
from agentic_guard.ir import Confidence, Severity, Step
from agentic_guard.taxonomy import Taxonomy, ToolsRow, words

_GENERATED = ("from_openapi", "from_fastapi")
_CONSTRUCTORS = ("FastMCP", "MCPServer", "Server", *PROXIES, *_GENERATED)
_REGISTERING = ("tool", "add_tool", "list_tools", "call_tool")
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|[\w-]+)(?::(\d+))?(?:/|$)")
_DEFAULT_PORT = "8000"


class Servers:
    def __init__(self, trace: Trace, taxonomy: Taxonomy, files: Sequence[Path], catch_up: Callable[[], None]) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._files = files
        self._catch_up = catch_up
        self._offers = Offers(trace)
        self._opening: list[Server] = []
        self.own: dict[Call, Server] = {}

    def see(self, call: Call) -> None:
        if call.package not in PACKAGES:
            return
        if shapes.is_constructor(call, *_CONSTRUCTORS):
            self.own[call] = Server(call, providers=shapes.setting(call, "providers"))
        for server in self.among(call.callee):
            if call.leaf in _REGISTERING and _registers(call):
                server.registrations.append(call)
            elif call.leaf.startswith("run") or call.leaf.endswith("_app"):
                server.runs.append(call)
            elif call.leaf in ("mount", "import_server") and call.receiver and self._is_server(call.receiver):
                server.mounts.append(call)
            elif call.leaf == "add_provider":
                server.providers += call.args[:1]
            elif call.leaf in ("disable", "remove_tool") and not call.conditions:
                server.disabled.update(literals(call.argument("names", "name", 0)))
            elif call.leaf == "enable":
                server.disabled.difference_update(shapes.names(call.argument("names")) or [*server.disabled])

    def _is_server(self, value: Value) -> bool:
        """The web app that a server makes has a `mount` too."""
        return any(each in self.own for each in shapes.narrow(value))

    def among(self, value: Value | None) -> list[Server]:
        return [self.own[call] for call in shapes.calls_in(value) if call in self.own]

    def behind(
        self, target: Value | None, site: Site, profile: Profile, allowed: list[str] | None, name: str | None = None
    ) -> list[Held]:
        """The tools of the servers that a client is pointed at, behind its filter."""
        found = Profile()
        servers = self.among(target)
        tools = [tool for server in servers for tool in self.defined(server, found)]
        for connection in () if servers else connections(target, site):
            known, unknown = self.tools(replace(connection, name=connection.name or name))
            tools += known
            found.unresolved += unknown
        if found.unresolved:  # What the filter names may be among the tools that are not known.
            tools += [Held(each, site) for each in allowed or () if all(tool.name != each for tool in tools)]
        return connected(tools, found.unresolved, allowed, site, profile)

    def tools(self, connection: Connection) -> tuple[list[Held], list[Step]]:
        """The tools behind a connection, and what is not known of them."""
        identities = connection.identities
        address = identities[0].partition("?")[0].replace(HOLE, "") if identities else ""
        # Where a script lies depends on the checkout, so the project's own row may give any end of its path.
        steps = address.split("/")
        ends = ["/".join(steps[cut:]) for cut in range(1 if connection.url else len(steps))]
        own = [end for end in ends if (row := self._taxonomy.server(end)) and self._taxonomy.is_project(row)]
        # A server whose address the code does not show may still be called by a well-known name.
        for identity in [*own[:1], *identities[:2]] or filter(None, [connection.name]):
            # `name#SETTING` is the row of a server whose variable or flag switches more tools on.
            rows = (
                self._taxonomy.server(f"{identity}#{each}") for each in ("", *connection.settings, *connection.command)
            )
            if row := max(filter(None, rows), key=lambda each: len(each.sinks), default=None):
                tools = from_row(row, connection.site, bundle=identity.partition("?")[0].replace(HOLE, ""))
                if {*connection.command, *connection.settings} & set(row.read_only):
                    tools = [tool for tool in tools if tool.name not in row.sinks]
                return tools, []
        local = Profile()
        if tools := [tool for server in self._local(connection) for tool in self.defined(server, local)]:
            return tools, local.unresolved
        label = "/".join(steps[-3 * address.startswith("/") :]) or connection.name
        missing = f"the tools of the MCP server `{label}`" if label else "the tools of an MCP server"
        spoken = words(" ".join(filter(None, [label, connection.name])))
        telling = " ".join(word for word in spoken if not self._taxonomy.mentions(word, "transport"))
        gap = Step(connection.site.location, missing)
        return self._guess(telling, connection.name or label, connection.site), [gap]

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

    def defined(self, server: Server, profile: Profile) -> list[Held]:
        """The tools that a server of the project offers. What is not known of them goes into the profile."""
        if server in self._opening:  # It mounts itself, or is a proxy of itself.
            return []
        self._opening.append(server)
        call = server.call
        bundle = server.name or call.site.unit.path.stem
        tools = [replace(tool, bundle=bundle) for tool in self._offers.of(server, profile)]
        if call.leaf in PROXIES:
            tools += self.behind(call.argument(0, "target", "backend"), call.site, profile, None)
        elif call.leaf in _GENERATED:
            profile.unresolved.append(Step(call.site.location, f"the tools that `{call.leaf}` makes"))
        tools += [tool for mount in list(server.mounts) for tool in self._mounted(mount, profile)]
        self._opening.pop()
        return [tool for tool in tools if tool.name not in server.disabled]

    def _mounted(self, mount: Call, profile: Profile) -> list[Held]:
        inner, namespace = mount.argument("server", 0), mount.argument("namespace", "prefix", 1)
        if literal(inner):  # Early releases take the prefix first.
            inner, namespace = namespace, inner
        prefix = f"{text}_" if (text := literal(namespace)) else ""
        tools = self.behind(inner, mount.site, profile, None)
        return [replace(tool, name=prefix + tool.name, listed_as=tool.listed_as or tool.name) for tool in tools]


def calls_listed_tool(call: Call) -> bool:
    """As in `session.call_tool(each.name, ...)`, for each of `session.list_tools()`."""
    if call.leaf != "call_tool" or call.package not in PACKAGES:
        return False
    return any(each.leaf == "list_tools" for each in shapes.calls_in(call.argument(0, "name")))


def _registers(call: Call) -> bool:
    """Whether it is given a function. `tool("name")` only makes a decorator, and `call_tool(name)` is a client's."""
    given = call.argument(*FUNCTION)
    if type(call.callee) is Call and call.callee.wraps:  # The program calls its own tool.
        return False
    if function_of(given) or type(call.callee) is Call or call.leaf == "add_tool":
        return given is not None
    # A function from a module that the project lacks.
    return call.leaf == "tool" and type(given) is Member and not call.kwargs and given.leaf.islower()
