"""Imports, and running a module."""

import ast
from pathlib import Path

from agentic_guard.interpret import names
from agentic_guard.interpret.machine import Frame, Machine
from agentic_guard.interpret.values import UNNAMED, Const, Entry, Module, Site, Slot, Symbol, Unknown, Value, member
from agentic_guard.sources import Unit


def load(m: Machine, path: Path) -> Module:
    if path in m.modules:
        return m.modules[path]
    module = m.modules[path] = Module(path)
    if path.suffix in (".py", ".ipynb") and not path.is_dir():
        source = m.project.load(path)
        m.diagnostics.update(dict.fromkeys(source.diagnostics))
        _run(m, module, source.units)
    return module


def _run(m: Machine, module: Module, units: tuple[Unit, ...]) -> None:
    # Any file of the target may be the one that is started, so its main block runs.
    module.scope.names["__name__"] = Const(module.path.stem, firm=module.path not in m.main_files)
    module.scope.names["__file__"] = Const(module.path.as_posix())
    module.running = True
    entry, scenario, m.scenario = Entry(), m.scenario, None
    for unit in units:
        if unit.writes and module.path == unit.path:
            written = m.modules[unit.path.parent / unit.writes] = Module(unit.path.parent / unit.writes)
            m.main_files |= {written.path}
            _run(m, written, (unit,))
            continue
        with m.inside(Frame(unit, module.scope)):
            for statement in unit.tree.body:
                with m.afresh(entry, Site(unit, statement)):
                    m.execute([statement])
        if unit.cell is not None:
            module.cells.append((m.steps, dict(module.scope.names)))
    module.running, m.scenario = False, scenario
    for name, slot in module.awaited.items():
        if (value := module.scope.names.get(name, slot)) is not slot:
            slot.values.append(value)


def find(m: Machine, dotted: str, level: int = 0) -> Module | None:
    """The project's own module of that name, once it has run."""
    importer = m.frame.unit.path
    if m.frame.unit.cell is not None:
        written = importer.parent / f"{dotted.replace('.', '/')}.py"
        if written in m.modules and m.modules[written] is not m.frame.scope.module:
            return m.modules[written]
    path = m.project.resolve(importer, dotted, level)
    return load(m, path) if path else None


def _own(m: Machine, module: Module, name: str, site: Site) -> Value | None:
    if (value := names.global_value(m, module, name, site)) is not None:
        return value
    path = m.project.submodule(module.path, name)
    return load(m, path) if path and path != site.unit.path else None


def attribute(m: Machine, module: Module, name: str, site: Site, imported_as: str | None = None) -> Value:
    if (value := _own(m, module, name, site)) is not None:
        return value
    package = imported_as or (module.path.parent.name if module.path.stem == "__init__" else module.path.stem)
    if m.is_framework(package):
        # A project's own `agents` and the SDK's are both in use: what the one lacks comes from the other.
        return member(m.library(package), name, site)
    if module.running:
        return module.awaited.setdefault(name, Slot("import"))
    if module.stars:
        return member(m.library(module.stars[-1]), name, site)
    return Unknown(f"{UNNAMED}.{name}", f"`{name}`, which `{package}` does not define")


def import_(m: Machine, node: ast.Import) -> bool:
    for alias in node.names:
        dotted = alias.name if alias.asname else alias.name.partition(".")[0]
        local = find(m, alias.name) and find(m, dotted)
        names.bind(m, alias.asname or dotted, local or m.library(dotted))
    return True


def import_from(m: Machine, node: ast.ImportFrom) -> bool:
    dotted = node.module or ""
    module = find(m, dotted, node.level)
    library: Symbol = m.library(f"{UNNAMED}.{dotted}" if node.level else dotted)
    for alias in node.names:
        if alias.name == "*":
            _import_all(m, module, library)
        elif module:
            value = attribute(m, module, alias.name, m.site(alias), "." * node.level + dotted)
            names.bind(m, alias.asname or alias.name, value)
        else:
            names.bind(m, alias.asname or alias.name, member(library, alias.name, m.site(alias)))
    return True


def _import_all(m: Machine, module: Module | None, library: Symbol) -> None:
    importer = m.frame.scope.module
    if module is None or m.is_framework(library.name):
        importer.stars.append(library.name)
    if module is not None:
        importer.stars += [star for star in module.stars if star not in importer.stars]
        m.frame.scope.names.update({name: value for name, value in module.scope.names.items() if name[0] != "_"})
