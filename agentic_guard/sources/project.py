"""All that later stages may ask of the file system."""

from pathlib import Path

from agentic_guard.ir import Diagnostic
from agentic_guard.sources import files, loading
from agentic_guard.sources.imports import Import, code_bytes, imports_in
from agentic_guard.sources.resolution import Resolver
from agentic_guard.sources.unit import Source


class Project:
    """The files under one root. It is cheap to make, and what it has read lives only as long as it does."""

    def __init__(self, root: Path) -> None:
        self.root = files.real_path(root)
        self.resolver = Resolver(self.root)
        self._cwd = files.real_path(".")
        self._sources: dict[Path, Source] = {}
        self._found: dict[tuple[Path, str], Path | None] = {}
        self._imports: dict[Path, tuple[int, frozenset[Import]]] = {}

    def load(self, path: Path) -> Source:
        """The file's units, parsed once. What cannot be read is a diagnostic, never an exception."""
        if (source := self._sources.get(path)) is None:
            source = self._sources[path] = loading.load(path, self.display(path))
        return source

    def check(self, path: Path) -> tuple[Diagnostic, ...]:
        """The diagnostics of `load`, without keeping the trees of a file that nothing will run."""
        is_modelled = self.resolver.folders.at(path.parent).is_framework_source
        return (
            () if is_modelled or loading.is_plain_script(path) else loading.load(path, self.display(path)).diagnostics
        )

    def imports(self, path: Path) -> tuple[int, frozenset[Import]]:
        """A file's bytes of code and what it imports, read once and without parsing."""
        if path not in self._imports:
            code = code_bytes(path)
            self._imports[path] = len(code), frozenset(imports_in(code))
        return self._imports[path]

    def forget(self) -> None:
        """Let go of the trees."""
        self._sources.clear()
        self._found.clear()

    def resolve(self, importer: Path, module: str, level: int = 0) -> Path | None:
        """The module's file, a package's `__init__.py` or a namespace package's folder.

        None if it is not in the project, or is a framework's own source. It is never the importer:
        an `__init__.py` that names its own package gets the folder.
        """
        found = self.resolver.resolve(importer, self.resolver.folders.at(importer.parent), module, level)
        return found.path if found else None

    def submodule(self, package: Path, name: str) -> Path | None:
        """The module `name` inside what `resolve` returned."""
        folder = package.parent if package.name == "__init__.py" else package
        found = self.resolver.submodule(self.resolver.folders.at(folder), name)
        return found.path if found else None

    def find(self, near: Path, name: str) -> Path | None:
        """A regular file in the project that code in `near` names: from its folder, then upwards to the root."""
        if (near, name) not in self._found:
            self._found[near, name] = self._find(near, name)
        return self._found[near, name]

    def _find(self, near: Path, name: str) -> Path | None:
        for folder in near.parents:
            if not files.is_within(folder, self.root):
                break
            try:
                path = files.real_path(folder / name.replace("\\", "/"))
                if files.is_within(path, self.root) and path.is_file():
                    return path
            except (OSError, ValueError):  # Any string in the scanned code may be tried as a name.
                continue
        return None

    def read_text(self, path: Path) -> str | None:
        """A data file's text; None if it is too large, is not UTF-8 or cannot be read."""
        try:
            return files.read_text(path)
        except files.UnreadableError:
            return None

    def display(self, path: Path) -> str:
        """The path as in `Location.file`."""
        return files.display(path, self._cwd)
