"""Which files need interpreting, and which of them must be interpreted together."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from agentic_guard.sources.project import Project

# Namespaces that unrelated libraries share: `from google import adk` imports `google.adk`.
_SHARED_NAMESPACES = frozenset({"azure", "google"})


@dataclass(frozen=True)
class Group:
    entries: tuple[Path, ...]
    """The discovered files that import a framework, themselves or through other files. Sorted."""
    size: int
    """Bytes of code in the group's files, for scheduling."""


@dataclass(frozen=True)
class Plan:
    groups: tuple[Group, ...]
    """Ordered by their first entries. Sharing a module that reaches no framework does not join two groups."""
    others: Mapping[Path, int]
    """The discovered files that are in no group, with their bytes of code."""
    imports: Mapping[Path, frozenset[str]]
    """The modules from outside the project that each discovered file imports; none for a framework's own source."""


@dataclass(slots=True, eq=False)
class _Node:
    size: int = 0
    local: set[Path] = field(default_factory=set)
    external: set[str] = field(default_factory=set)
    uses_framework: bool = False


def plan(project: Project, files: Sequence[Path], packages: Collection[str]) -> Plan:
    """Group `files` by their imports. `packages` are dotted names or globs, and cover their submodules."""
    patterns = [fnmatch.translate(package + tail) for package in packages for tail in ("", ".*")]
    framework = re.compile("|".join(patterns) or "(?!)")
    graph: dict[Path, _Node] = {}
    pending = list(files)
    while pending:
        if (path := pending.pop()) not in graph:
            graph[path] = _read(project, path, framework)
            pending += graph[path].local

    importers: dict[_Node, list[_Node]] = defaultdict(list)
    for node in graph.values():
        for path in node.local:
            importers[graph[path]].append(node)
    reaching = _closure((node for node in graph.values() if node.uses_framework), importers)
    neighbours = {node: importers[node] + [graph[p] for p in node.local if graph[p] in reaching] for node in reaching}

    groups: list[tuple[list[Path], int]] = []
    entries_of: dict[_Node, list[Path]] = {}
    others: dict[Path, int] = {}
    for path in sorted(set(files), key=_parts):
        if (node := graph[path]) not in reaching:
            others[path] = node.size
            continue
        if node not in entries_of:
            members = _closure([node], neighbours)
            groups.append(([], sum(member.size for member in members)))
            entries_of.update(dict.fromkeys(members, groups[-1][0]))
        entries_of[node].append(path)
    return Plan(
        tuple(Group(tuple(entries), size) for entries, size in groups),
        others,
        {path: frozenset(graph[path].external) for path in files},
    )


def _read(project: Project, path: Path, framework: re.Pattern[str]) -> _Node:
    resolver = project.resolver
    folder = resolver.folders.at(path.parent)
    if folder.is_framework_source:
        return _Node()
    size, imports = project.imports(path)
    node = _Node(size)
    for name, level, names in imports:
        is_local = False
        if module := resolver.resolve(path, folder, name, level):
            inside = [resolver.submodule(module.package, each) for each in names] if module.package else []
            found = [each.path for each in (module, *inside) if each and not each.is_namespace]
            node.local.update(found, module.parents)
            # A bare folder that gives none of the names only shares its name with a library.
            is_local = bool(found) or any(inside)
        if level:
            continue
        for dotted in [f"{name}.{each}" for each in names] if name in _SHARED_NAMESPACES and names else [name]:
            # Only the interpreter can tell whether a local `agents` holds the names, so it counts as both.
            is_framework = bool(framework.match(dotted))
            node.uses_framework |= is_framework
            if is_framework or not is_local:
                node.external.add(dotted)
    return node


def _closure(start: Iterable[_Node], edges: Mapping[_Node, list[_Node]]) -> set[_Node]:
    reached = set(start)
    pending = list(reached)
    while pending:
        for node in edges.get(pending.pop(), ()):
            if node not in reached:
                reached.add(node)
                pending.append(node)
    return reached


def _parts(path: Path) -> tuple[str, ...]:
    """The order of paths, at a fraction of the cost of comparing them."""
    return path.parts
