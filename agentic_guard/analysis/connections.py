"""How an MCP client reaches a server, and what names that server."""

import re
from dataclasses import dataclass, field, replace

from agentic_guard.analysis import shapes
from agentic_guard.interpret.spelling import HOLE, literal, spell
from agentic_guard.interpret.values import Call, Site, Value, join

PACKAGES = frozenset(["mcp", "fastmcp"])
_LAUNCHERS = {
    *("npx", "bunx", "pnpm", "dlx", "yarn", "node", "deno", "bun"),
    *("uvx", "uv", "pipx", "poetry", "python", "python3", "py"),
    *("docker", "podman", "cmd", "/c", "run", "tool", "exec", "fastmcp", "mcp", "mcp-remote"),
}
_VALUED_FLAGS = {
    *("-e", "--env", "--env-file", "-v", "--volume", "--mount", "--name", "--network"),
    *("--with", "--python", "--directory", "--project"),
}
_URLS = ("url", "server_url", "httpUrl")
_PROGRAM = re.compile(r"^.*/Scripts/|\.(exe|cmd)$")
"""What Windows puts around a program's name."""
_INSTALLED = re.compile(r"(?:node_modules/(?!\.)|bin/)((?:@[^/]+/)?[^/]+)")


@dataclass(slots=True)
class Connection:
    """How a client reaches a server."""

    site: Site
    name: str | None = None
    command: list[str] = field(default_factory=list)
    url: str = ""
    folder: str = ""
    settings: list[str] = field(default_factory=list)
    """The names of its environment variables and headers."""

    @classmethod
    def read(cls, parameters: Value | None, site: Site, name: str | None = None) -> "Connection":
        """From the dict or object that every client takes, with `command` and `args` or a `url`."""
        words = shapes.flatten(*shapes.field(parameters, "command"), *shapes.field(parameters, "args"))
        pairs = [pair for each in shapes.field(parameters, "env", "headers") for pair in shapes.mapping(each)]
        return cls(
            site,
            name,
            command=[spell(word.value) for word in words],
            url=next(map(spell, shapes.field(parameters, *_URLS)), ""),
            folder=next(map(spell, shapes.field(parameters, "cwd")), ""),
            settings=[spell(key) for key, value in pairs if spell(value).lower() not in ("0", "false", "")],
        )

    @property
    def identities(self) -> list[str]:
        """The words that can name the server: no launcher, flag or version."""
        words = zip(["", *self.command], self.command, strict=False)
        kept = [word for before, word in words if before not in _VALUED_FLAGS and not word.startswith("-")]
        kept = [_PROGRAM.sub("", word.replace("\\", "/")) for word in kept]
        url = "" if self.url.startswith(HOLE) else self.url
        named = [word for word in (url, *kept) if word.strip(HOLE) and not _is_launcher(word)]
        named = [match[1] if (match := _INSTALLED.search(word)) else word for word in named]
        # A package that is installed from a repository is named by the repository, not by its host.
        named = [word.partition("#")[0].rpartition("/")[2] if word.startswith("git+") else word for word in named]
        return [word.partition("://")[2] or re.sub(r"(?<=\w)(@|==|:)[\w.^~-]+$", "", word) for word in named]


def _is_launcher(word: str) -> bool:
    is_path = "://" not in word and (word.startswith(("/", ".", "~", HOLE)) or "bin/" in word)
    return (word.rpartition("/")[2] if is_path and word != "/c" else word) in _LAUNCHERS


def connections(value: Value | None, site: Site, depth: int = 4) -> list[Connection]:
    """The servers behind a client's argument: a config that names several, one's parameters, a URL or a session."""
    found: list[Connection] = []
    for each in shapes.narrow(value) if depth else ():
        if inner := shapes.field(each, "mcpServers", "servers"):
            found += connections(join(inner), site, depth - 1)
        elif type(each) is Call and each.leaf.endswith("StdioTransport"):
            named = shapes.field(each, "command", "script_path", "package", "tool_name", "args")
            found.append(Connection(each.site, command=[spell(e.value) for e in shapes.flatten(*each.args, *named)]))
        elif shapes.field(each, "command", *_URLS):
            found.append(Connection.read(each, getattr(each, "site", None) or site))
        elif pairs := shapes.mapping(each):
            for key, held in pairs:
                found += [replace(one, name=literal(key)) for one in connections(held, site, 1)]
        elif (text := spell(each)).strip(HOLE):
            found.append(Connection(site, url=text) if "://" in text else Connection(site, command=[text]))
        elif call := next((call for call in shapes.calls_in(each) if call.args and call.package in PACKAGES), None):
            found += connections(call.args[0], call.site, depth - 1)
        elif shapes.is_given(each):
            found.append(Connection(site))
    return found or [Connection(site)]
