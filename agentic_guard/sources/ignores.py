"""What git would ignore, decided without running git."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentic_guard.sources.files import UnreadableError, read_bytes

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def git_root(folder: Path) -> Path | None:
    # In a work tree or a submodule, `.git` is a file.
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


@dataclass(frozen=True, slots=True)
class Ignores:
    """The ignore files in force in one folder, nearest first, each with the length of its folder's path."""

    _specs: tuple[tuple[int, "GitIgnoreSpec"], ...] = ()

    @classmethod
    def above(cls, target: Path) -> "Ignores":
        """Those of the folders from the git root down to the target's parent."""
        ignores = cls()
        if top := git_root(target):
            for folder in reversed(target.parents[: len(target.parts) - len(top.parts)]):
                ignores = ignores.entering(folder, is_repository=folder == top)
        # Whoever names an ignored folder wants what is in it.
        return cls() if ignores.match(str(target), is_folder=True) else ignores

    def entering(self, folder: Path, *, is_repository: bool) -> "Ignores":
        specs = () if is_repository else self._specs
        for name in (".git/info/exclude", ".gitignore") if is_repository else (".gitignore",):
            if spec := _read(folder / name):
                specs = ((len(str(folder).rstrip(os.sep)) + 1, spec), *specs)
        return Ignores(specs)

    def match(self, path: str, *, is_folder: bool) -> bool:
        for prefix, spec in self._specs:
            verdict = spec.check_file(path[prefix:] + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False


def _read(path: Path) -> "GitIgnoreSpec | None":
    try:
        lines = read_bytes(path).decode("utf-8-sig", "surrogateescape").splitlines()
    except UnreadableError:
        return None

    from pathspec import GitIgnoreSpec  # Slow to import, and a scan of named files never needs it.

    patterns: list[Any] = []  # Their class differs between releases of pathspec.
    for line in lines:
        with suppress(ValueError, re.error):  # git passes over a malformed pattern and keeps the rest.
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
