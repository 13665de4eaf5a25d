"""Resolving a list of tools, given how a framework reads one entry."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from inspect import cleandoc

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held, Injected, Profile
from agentic_guard.analysis.scenarios import Naming, comparison
from agentic_guard.interpret.logic import possible
from agentic_guard.interpret.spelling import literals
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import Call, Conditions, Input, Member, Site, Symbol, Value
from agentic_guard.ir import Step
from agentic_guard.taxonomy import Taxonomy, ToolsRow
from agentic_guard.taxonomy.schema import Level

_LEVELS: dict[str, Level] = {
    "shell": "critical",
    "code": "critical",
    "sql": "high",
    "send": "high",
    "post": "high",
    "delete": "high",
    "write": "medium",
}

Read = Callable[[Value, Profile], list[Held] | None]
"""The tools that one entry stands for, or None if it is not known."""


def resolve(values: Iterable[Value | None], read: Read, site: Site, profile: Profile) -> list[Held]:
    """The tools in some lists. What cannot be read goes into the profile's `unresolved`."""
    tools: dict[tuple[str, Site, Value | None], Held] = {}
    items = shapes.flatten(*values)
    # `TABLE[each] if isinstance(each, str) else each`: the caller says which, and no caller is in sight.
    deferred = {item.place for item in items if item.place and item.conditions and _is_callers_entry(item.value)}
    for item in items:
        if item.place in deferred and not _is_callers_entry(item.value):
            continue
        gaps = len(profile.unresolved)
        found = read(item.value, profile)
        if found is not None and len(profile.unresolved) > gaps and (names := _picked(item.conditions)):
            del profile.unresolved[gaps:]
            found = [*found, *(Held(name, item.place or site) for name in names if all(t.name != name for t in found))]
        if found is None:
            profile.unresolved.append(Step((item.place or site).location, shapes.describe(item.value)))
            wrapped = item.value.args[0] if type(item.value) is Call and item.value.args else None
            found = (type(wrapped) is Call and read(wrapped, Profile())) or _by_name(item.value, item.place or site)
        for tool in found:
            if not item.conditions or possible(item.conditions, Naming(tool.name).decide):
                listed = replace(tool, listed_at=tool.listed_at or item.place)
                tools.setdefault((tool.name, tool.site, tool.definition), listed)
    return list(tools.values())


def _picked(conditions: Conditions) -> list[str]:
    """The names in `if tool.name in (...)`, which say what an unknown server's tools are."""
    tests = filter(None, (comparison(each.test) for each in conditions if each.outcome))
    lists = (listed for operator, name, listed in tests if operator in ("in", "==") and shapes.last_key(name) == "name")
    return next(filter(None, map(shapes.names, lists)), [])


def _is_callers_entry(value: Value) -> bool:
    return type(value) is Input and value.kind == "unseen"


def _by_name(value: Value, site: Site) -> list[Held]:
    """A tool from a package that we cannot read still has a name."""
    if type(value) is Member and isinstance(value.key, str) and "tools" not in value.key.lower():
        return [Held(value.key, site, definition=value)]
    if type(value) is Call and "tool" in value.leaf.lower() and (wrapped := from_function(value.argument(0))):
        return [wrapped]
    if type(value) is Call and value.leaf.endswith("Tool"):
        return [Held(shapes.text_of(value, "name") or value.leaf, site, definition=value)]
    return []


def from_function(value: Value | None, injected: Injected | None = None) -> Held | None:
    function = function_of(value)
    if function is None:
        return None
    site = (function.wrapped or function).site
    return Held(function.name, site, cleandoc(function.doc), value, injected, definition=value)


def from_callable(taxonomy: Taxonomy, value: Value | None, site: Site, injected: Injected | None = None) -> Held | None:
    """A tool whose body is a function of the project, or a library's method that the taxonomy knows."""
    if tool := from_function(value, injected):
        return tool
    for each in shapes.narrow(value):
        if not isinstance(each, Symbol):
            continue
        if tools := from_library(taxonomy, each):
            return replace(tools[0], site=site)
        if row := taxonomy.call(each.name):
            name, level = each.leaf, row.level or _LEVELS.get(row.kind)
            sources = [name] if row.kind in ("source", "fetch", "read") else []
            return Held(name, site, row=ToolsRow(sources=sources, sinks={name: level} if level else {}))
    return None


def connected(
    tools: list[Held], unknown: list[Step], allowed: list[str] | None, site: Site, profile: Profile
) -> list[Held]:
    """A server's tools behind a filter."""
    if allowed is None:
        profile.unresolved += unknown
        return tools
    return only(tools, allowed, site)


def only(tools: list[Held], allowed: list[str], site: Site) -> list[Held]:
    """The tools that a filter names. A row lists only the main ones, so any other is classed by its name."""
    known = {tool.name: tool for tool in tools}
    allowed = [name for name in allowed if "*" not in name]  # No client takes a pattern, so it lets nothing through.
    complete = bool(tools) and all(tool.row is None for tool in tools)
    return [known.get(name) or Held(name, site) for name in allowed if name in known or not complete]


def from_row(row: ToolsRow, site: Site, bundle: str | None = None, definition: Value | None = None) -> list[Held]:
    names = dict.fromkeys([*row.sources, *row.sinks, *row.private, *row.outlets, *row.harmless])
    return [Held(name, site, row=row, bundle=bundle, definition=definition) for name in names]


def from_library(taxonomy: Taxonomy, value: Value) -> list[Held] | None:
    """The tools of a library's class or toolkit, reached through any chain of calls."""
    for link in (*shapes.calls_in(value), *shapes.chain(value)):
        if row := taxonomy.library(link.name):
            calls = list(shapes.calls_in(value))
            site = calls[-1].site if calls else getattr(link, "site", None)
            if site is None:
                return None
            tools = from_row(row, site, definition=value)
            selected = [name for call in calls if row.select for name in literals(call.kwargs.get(row.select))]
            bundle = link.leaf if len(tools) > 1 else None
            return [replace(tool, bundle=bundle) for tool in (only(tools, selected, site) if selected else tools)]
    return None


def without_sinks(row: ToolsRow) -> ToolsRow:
    return ToolsRow(sources=row.sources, private=row.private, outlets=row.outlets, harmless=row.harmless)


def note_spread(call: Call, key: str, profile: Profile) -> None:
    """Tools may come in through `**` arguments that the code does not show."""
    if key not in call.kwargs:
        profile.unresolved += [
            Step(call.site.location, f"`**` arguments from {shapes.describe(each)}") for each in call.spread
        ]


def renamed(tool: Held, name: str | None) -> Held:
    """The same tool under the name that the model sees."""
    if not name or name == tool.name or tool.row is None:
        return replace(tool, name=name or tool.name)
    return replace(tool, name=name, listed_as=tool.listed_as or tool.name)
