"""The patterns that keep files out of a scan."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from agentic_guard.sources.files import is_within, real_path


class Excludes:
    """Patterns in `.gitignore` syntax, each with the folder that it starts from. The last that matches decides."""

    def __init__(self, patterns: Iterable[tuple[Path, str]]) -> None:
        self._patterns = [_climbed(base, text) for base, text in patterns][::-1]
        self._folders: dict[Path, bool] = {}

    def match(self, path: Path, is_folder: bool) -> bool:
        """Whether an absolute path, or a folder above it, is excluded: so a named file fares as a found one."""
        if not self._patterns:
            return False
        for folder in reversed(path.parents):
            if folder not in self._folders:
                self._folders[folder] = self._decide(folder, True)
            if self._folders[folder]:
                return True
        return self._decide(path, is_folder)

    def _decide(self, path: Path, is_folder: bool) -> bool:
        for base, spec in self._patterns:
            if path != base and is_within(path, base):
                verdict: bool | None = spec.check_file(path.relative_to(base).as_posix() + "/" * is_folder).include
                if verdict is not None:
                    return verdict
        return False


def checked(text: str) -> str:
    """The pattern with `/` between folders and no leading `./`. Raises ValueError if it is malformed."""
    sign, body = _signed(text.strip().replace("\\", "/"))
    body = re.sub(r"^(?:\./+)+", "", body)
    if body in ("", ".") or _compiled(sign + body).patterns[0].include is None:
        raise ValueError(text)
    return sign + body


def as_typed(pattern: str, root: Path) -> tuple[Path, str]:
    """Where a pattern from the command line starts: a path from the working directory, if it leads into the project."""
    sign, body = _signed(pattern)
    if "/" not in body.rstrip("/") or body.startswith("**/"):
        return root, pattern
    if not is_within(path := real_path(body), root):
        return root, pattern
    if Path(body).is_absolute():
        return root, f"{sign}/{path.relative_to(root).as_posix()}"
    return real_path("."), pattern


def _climbed(base: Path, pattern: str) -> tuple[Path, Any]:
    """`.gitignore` syntax has no `..`, so each one moves the base instead."""
    sign, body = _signed(pattern)
    if climb := re.match(r"(?:\.\./)+", body):
        base, body = Path(os.path.normpath(base / climb[0])), "/" + body[climb.end() :]
    return base, _compiled(sign + body)


def _signed(pattern: str) -> tuple[str, str]:
    return ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)


def _compiled(pattern: str) -> Any:
    from pathspec import GitIgnoreSpec  # Slow to import.

    try:
        return GitIgnoreSpec.from_lines([pattern])
    except re.error as error:
        raise ValueError(pattern) from error
