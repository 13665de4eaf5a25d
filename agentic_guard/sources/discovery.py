"""The files that a scan covers."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentic_guard.errors import UsageError
from agentic_guard.ir import Diagnostic
from agentic_guard.sources.files import display, is_within, real_path
from agentic_guard.sources.framework_sources import agent_files, is_framework_package
from agentic_guard.sources.ignores import Ignores, git_root
from agentic_guard.sources.imports import Import
from agentic_guard.sources.installed import installed_in, is_environment
from agentic_guard.sources.project import Project
from agentic_guard.sources.resolution import Resolver
from agentic_guard.sources.testing import is_test_file

_SUFFIXES = (".py", ".ipynb")
_CACHES = frozenset({".git", ".ipynb_checkpoints", "__pycache__"})
_TEST_FOLDER = "tests"

Excluded = Callable[[Path, bool], bool]


@dataclass(frozen=True)
class Discovery:
    root: Path
    """The git root, else the working directory if the targets are in it, else the folder that holds them all."""
    files: tuple[Path, ...]
    """Absolute, with links resolved; sorted, and each once."""
    diagnostics: tuple[Diagnostic, ...]
    project: Project


def discover(
    targets: Sequence[Path], *, include_tests: bool = False, excluded: Excluded | None = None, trusted: bool = True
) -> Discovery:
    """Find the code under `targets`. A file that is named or imported is taken even if it is a test or git ignores it.

    `excluded` is asked about each absolute path, named or found, and whether it is a folder.
    Unless the code is `trusted`, its ignore files are not read, and a folder that looks installed is a diagnostic.
    """
    root = project_root(common_folder(targets))
    walk = _Walk(root, real_path("."), include_tests, trusted, excluded or (lambda path, is_folder: False))
    walk.run([real_path(target) for target in targets])
    diagnostics = sorted(walk.diagnostics, key=lambda each: (each.file, each.message))
    return Discovery(root, tuple(sorted(walk.files, key=lambda path: path.parts)), tuple(diagnostics), walk.project)


def _checked(target: Path) -> Path:
    try:
        target.stat()
    except FileNotFoundError as error:
        raise UsageError(f"no such file or folder: {target}") from error
    except OSError as error:
        raise UsageError(f"cannot open {target}: {error.strerror}") from error
    if not target.is_dir() and not target.name.endswith(_SUFFIXES):
        raise UsageError(f"not a .py file, a notebook or a folder: {target}")
    return real_path(target)


def common_folder(targets: Sequence[Path]) -> Path:
    """The deepest folder that holds all the targets. Raises UsageError for one that cannot be scanned."""
    folders = [path if path.is_dir() else path.parent for path in map(_checked, targets)]
    try:
        return Path(os.path.commonpath(folders or [real_path(".")]))
    except ValueError as error:
        raise UsageError(f"the paths are on different drives: {', '.join(map(str, folders))}") from error


def project_root(common: Path) -> Path:
    cwd = real_path(".")
    return git_root(common) or (cwd if is_within(common, cwd) else common)


class _Walk:
    def __init__(self, root: Path, cwd: Path, include_tests: bool, trusted: bool, excluded: Excluded) -> None:
        self.files: set[Path] = set()
        self.diagnostics: set[Diagnostic] = set()
        self.project = Project(root)
        self._root = root
        self._cwd = cwd
        self._include_tests = include_tests
        self._trusted = trusted
        self._excluded = excluded
        self._skipped: set[str] = set()
        self._tops: list[Path] = []
        self._pending: list[tuple[Path, Ignores]] = []

    def run(self, targets: list[Path]) -> None:
        for target in dict.fromkeys(targets):
            if self._excluded(target, target.is_dir()):
                continue
            if target.is_dir():
                self._start(target)
            else:
                self._take(target, is_regular=target.is_file())
        while self._pending:
            self._list(*self._pending.pop())
        self._take_imported()

    def _start(self, folder: Path) -> None:
        self._tops.append(folder)
        self._pending.append((folder, Ignores.above(folder) if self._trusted else Ignores()))

    def _list(self, folder: Path, ignores: Ignores) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            self._note(folder, f"the folder cannot be read: {error.strerror}")
            return
        if not self._trusted and is_framework_package(folder):
            self._note(folder, "it looks like a framework's own source, and is not analysed: exclude it if it is one")
        if self._trusted and (".gitignore" in entries or ".git" in entries):
            ignores = ignores.entering(folder, is_repository=".git" in entries)
        for name in agent_files(entries):
            message = "it defines agents outside Python, which are not checked"
            self.diagnostics.add(Diagnostic(display(folder / name, self._cwd), message, "framework"))
        installed = installed_in(folder, entries)
        for name, entry in sorted(entries.items()):
            is_folder = _is_folder(entry)
            if not (is_folder or name.endswith(_SUFFIXES)) or self._excluded(path := folder / name, is_folder):
                continue
            if ignores.match(entry.path, is_folder=is_folder) or self._is_passed_over(
                path, is_folder, name in installed
            ):
                self._skipped.add(name.removesuffix(".py"))
            elif entry.is_symlink():
                self._follow(path, is_folder)
            elif is_folder:
                self._pending.append((path, ignores))
            else:
                self._take(path, is_regular=entry.is_file())

    def _is_passed_over(self, path: Path, is_folder: bool, is_recorded: bool) -> bool:
        if not is_folder and not is_recorded:
            # Nothing is read through a link until it is known to stay in the project.
            return not path.is_symlink() and self._is_skipped_test(path.name, path)
        if path.name in _CACHES or (path.name == _TEST_FOLDER and not self._include_tests):
            return True
        is_installed = is_recorded or is_environment(path)
        if is_installed and not self._trusted and path not in self._tops:
            self._note(path, "it looks like installed code, and is not read: exclude it, or name it as a path to scan")
        return is_installed

    def _take_imported(self) -> None:
        """What scanned code imports is part of the program, wherever under the targets it lies."""
        pending = [(path, "src" in self._skipped) for path in self.files if self._skipped]
        while pending:
            importer, was_skipped = pending.pop()
            _, imports = self.project.imports(importer)
            # An import spells the name that was skipped, unless that is `src`. Most need no closer look.
            near = (e for e in imports if was_skipped or not self._skipped.isdisjoint((*e.module.split("."), *e.names)))
            for path in _imported(self.project.resolver, importer, near):
                is_target = any(is_within(path, top) for top in self._tops)
                if is_target and path not in self.files and not self._excluded(path, False):
                    self.files.add(path)
                    pending.append((path, True))

    def _is_skipped_test(self, name: str, path: Path) -> bool:
        return not self._include_tests and is_test_file(name, path)

    def _follow(self, link: Path, is_folder: bool) -> None:
        try:
            link.stat()
        except OSError as error:
            self._note(link, f"a broken link: {error.strerror}")
            return
        path = real_path(link)
        if not is_within(path, self._root):
            self._note(link, "a link out of the project, which is not followed")
        elif self._excluded(path, is_folder):
            return
        elif not is_folder:
            if self._is_skipped_test(link.name, path):
                self._skipped.add(link.stem)
            else:
                self._take(path, is_regular=path.is_file())
        # A folder under a target is met under its own name, and one above the link would be a loop.
        elif not is_within(link, path) and not any(is_within(path, top) for top in self._tops):
            self._start(path)

    def _take(self, path: Path, *, is_regular: bool) -> None:
        if is_regular:
            self.files.add(path)
        else:
            self._note(path, "not a regular file")

    def _note(self, path: Path, message: str) -> None:
        self.diagnostics.add(Diagnostic(display(path, self._cwd), message))


def _imported(resolver: Resolver, path: Path, imports: Iterable[Import]) -> Iterator[Path]:
    folder = resolver.folders.at(path.parent)
    for name, level, names in imports:
        if module := resolver.resolve(path, folder, name, level):
            inside = [resolver.submodule(module.package, each) for each in names] if module.package else []
            yield from module.parents
            yield from (each.path for each in (module, *inside) if each and not each.is_namespace)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself.
        return False
