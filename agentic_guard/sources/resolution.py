"""Import statements to the project's files."""

import sys
from dataclasses import dataclass
from pathlib import Path

from agentic_guard.sources.folders import Folder, Folders


@dataclass(frozen=True, slots=True)
class Module:
    path: Path
    """A `.py` file, or the folder of a namespace package."""
    package: Folder | None
    """Where its submodules are."""
    parents: tuple[Path, ...] = ()
    """The `__init__.py` files that run before it."""

    @property
    def is_namespace(self) -> bool:
        return self.package is not None and self.package.init is not self.path


class Resolver:
    def __init__(self, root: Path) -> None:
        self.folders = Folders(root)
        self._candidates: dict[tuple[Folder, str, int], tuple[Module | None, ...]] = {}

    def resolve(self, importer: Path, folder: Folder, name: str, level: int) -> Module | None:
        """What `name` means to `importer`, which lies in `folder`."""
        key = folder, name, level
        if (candidates := self._candidates.get(key)) is None:
            candidates = self._candidates[key] = self._search(folder, name, level)
        fallback: Module | None = None
        for module in candidates:
            if module is None:
                return None
            if module.path == importer:
                # A package's `__init__.py` reaches its own submodules by way of the folder.
                if module.package and not fallback:
                    fallback = Module(module.package.path, module.package)
            elif module.is_namespace:
                fallback = fallback or module
            else:
                return module
        return fallback

    def submodule(self, package: Folder, name: str) -> Module | None:
        module = _descend(package, name.split("."))
        return module if module and not self._is_modelled(module) else None

    def _search(self, folder: Folder, name: str, level: int) -> tuple[Module | None, ...]:
        """Every module of that name, nearest first. None stands for a framework's own source."""
        parts = name.split(".") if name else []
        found = [_descend(base, parts) for base in _bases(folder, parts, level) if not parts or parts[0] in base.names]
        return tuple([None if self._is_modelled(module) else module for module in found if module])

    def _is_modelled(self, module: Module) -> bool:
        return (module.package or self.folders.at(module.path.parent)).is_framework_source


def _bases(folder: Folder, parts: list[str], level: int) -> tuple[Folder, ...]:
    if level:
        base: Folder | None = folder
        for _ in range(level - 1):
            base = base and base.parent
        return (base,) if base else ()
    if not parts:
        return ()
    if parts[0] in sys.stdlib_module_names:
        # Only a script's own folder comes before the standard library on `sys.path`.
        top = None if folder.init else _step(folder, parts[0])
        return (folder,) if top and not top.is_namespace else ()
    return folder.search_path


def _descend(base: Folder, parts: list[str]) -> Module | None:
    if not parts:
        return Module(base.init or base.path, base)
    parents: list[Path] = []
    for part in parts[:-1]:
        if (child := base.child(part)) is None:
            return None
        base = child
        if base.init:
            parents.append(base.init)
    return _step(base, parts[-1], tuple(parents))


def _step(folder: Folder, name: str, parents: tuple[Path, ...] = ()) -> Module | None:
    """As in Python, a package wins over a module, and a module over a bare folder."""
    child = folder.child(name)
    if child and child.init:
        return Module(child.init, child, parents)
    if file := folder.module(name):
        return Module(file, None, parents)
    return Module(child.path, child, parents) if child and child.holds_python else None
