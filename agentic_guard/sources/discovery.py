"""The files that a scan covers."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from agentic_guard.errors import UsageError
from agentic_guard.ir import Diagnostic
from agentic_guard.sources.files import display, is_within, real_path
from agentic_guard.sources.ignores import Ignores, git_root
from agentic_guard.sources.testing import is_test_file

_SUFFIXES = (".py", ".ipynb")
_SKIPPED_FOLDERS = frozenset({".git", ".ipynb_checkpoints", "__pycache__", "node_modules", "site-packages"})
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_TEST_FOLDER = "tests"

Excluded = Callable[[Path, bool], bool]


@dataclass(frozen=True)
class Discovery:
    root: Path
    """The git root, else the working directory if the targets are in it, else the folder that holds them all."""
    files: tuple[Path, ...]
    """Absolute, with links resolved; sorted, and each once."""
    diagnostics: tuple[Diagnostic, ...]


def discover(targets: Sequence[Path], *, include_tests: bool = False, excluded: Excluded | None = None) -> Discovery:
    """Find the code under `targets`. A file that is named is taken even if it is a test or git ignores it.

    `excluded` is asked about each absolute path, named or found, and whether it is a folder.
    """
    root = project_root(common_folder(targets))
    walk = _Walk(root, real_path("."), include_tests, excluded or (lambda path, is_folder: False))
    walk.run([real_path(target) for target in targets])
    diagnostics = sorted(walk.diagnostics, key=lambda each: (each.file, each.message))
    return Discovery(root, tuple(sorted(walk.files)), tuple(diagnostics))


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
    def __init__(self, root: Path, cwd: Path, include_tests: bool, excluded: Excluded) -> None:
        self.files: set[Path] = set()
        self.diagnostics: set[Diagnostic] = set()
        self._root = root
        self._cwd = cwd
        self._include_tests = include_tests
        self._excluded = excluded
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

    def _start(self, folder: Path) -> None:
        self._tops.append(folder)
        self._pending.append((folder, Ignores.above(folder)))

    def _list(self, folder: Path, ignores: Ignores) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            self._note(folder, f"the folder cannot be read: {error.strerror}")
            return
        if ".gitignore" in entries or ".git" in entries:
            ignores = ignores.entering(folder, is_repository=".git" in entries)
        for name, entry in sorted(entries.items()):
            is_folder = _is_folder(entry)
            if not self._is_wanted(entry, is_folder) or ignores.match(entry.path, is_folder=is_folder):
                continue
            if self._excluded(path := folder / name, is_folder):
                continue
            if entry.is_symlink():
                self._follow(path, is_folder)
            elif is_folder:
                self._pending.append((path, ignores))
            elif not self._is_skipped_test(name, path):
                self._take(path, is_regular=entry.is_file())

    def _is_wanted(self, entry: os.DirEntry[str], is_folder: bool) -> bool:
        if not is_folder:
            return entry.name.endswith(_SUFFIXES)
        if entry.name in _SKIPPED_FOLDERS or (entry.name == _TEST_FOLDER and not self._include_tests):
            return False
        return not any(os.path.lexists(f"{entry.path}{os.sep}{marker}") for marker in _ENVIRONMENT_MARKERS)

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
            if not self._is_skipped_test(link.name, path):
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


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # A link that leads to itself.
        return False
