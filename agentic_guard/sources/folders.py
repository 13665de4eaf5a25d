"""The project's folders as Python's import system sees them. Each is listed once, when first asked."""

import os
from functools import cached_property
from pathlib import Path

from agentic_guard.sources.files import is_within, real_path
from agentic_guard.sources.framework_sources import is_framework_package
from agentic_guard.sources.installed import installed_in


class Folders:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._known: dict[Path, Folder] = {}

    def at(self, path: Path) -> "Folder":
        if (folder := self._known.get(path)) is None:
            folder = self._known[path] = Folder(path, self)
        return folder


class Folder:
    def __init__(self, path: Path, folders: Folders) -> None:
        self.path = path
        self._folders = folders

    @cached_property
    def parent(self) -> "Folder | None":
        """None at the project's root."""
        above = self.path.parent
        return self._folders.at(above) if above != self.path and is_within(above, self._folders.root) else None

    @cached_property
    def search_path(self) -> tuple["Folder", ...]:
        """This folder and those above it, each with its `src`, nearest first."""
        above = self.parent.search_path if self.parent else ()
        return tuple(dict.fromkeys(filter(None, (self, self.child("src"), *above))))

    @cached_property
    def names(self) -> frozenset[str]:
        """What an import may find in it."""
        return frozenset(name.removesuffix(".py") for name in self._entries)

    @cached_property
    def is_framework_source(self) -> bool:
        return bool(self.parent and self.parent.is_framework_source) or is_framework_package(self.path)

    @cached_property
    def init(self) -> Path | None:
        return self.module("__init__")

    @cached_property
    def holds_python(self) -> bool:
        """Whether anything could be imported through it."""
        pending, seen = [self], {self}
        while pending:
            folder = pending.pop()
            if any(name.endswith(".py") for name in folder._entries):
                return True
            for name in filter(str.isidentifier, folder._entries):
                if (child := folder.child(name)) and child not in seen:
                    seen.add(child)
                    pending.append(child)
        return False

    def module(self, name: str) -> Path | None:
        return self._entry(f"{name}.py", is_folder=False)

    def child(self, name: str) -> "Folder | None":
        path = self._entry(name, is_folder=True)
        return self._folders.at(path) if path else None

    @cached_property
    def _entries(self) -> dict[str, os.DirEntry[str]]:
        try:
            with os.scandir(self.path) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            return {}
        for name in installed_in(self.path, entries):  # A library is known by its name, and not read.
            entries.pop(name, None)
        return entries

    def _entry(self, name: str, *, is_folder: bool) -> Path | None:
        if (entry := self._entries.get(name)) is None:
            return None
        try:
            if not (entry.is_dir() if is_folder else entry.is_file()):
                return None
        except OSError:
            return None
        if not entry.is_symlink():
            return self.path / name
        path = real_path(entry.path)
        return path if is_within(path, self._folders.root) else None
