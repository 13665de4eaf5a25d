"""Finds and reads the config file."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from agentic_guard.errors import UsageError
from agentic_guard.settings.values import Values, unknown
from agentic_guard.sources.files import display, read_setup, real_path
from agentic_guard.sources.ignores import git_root

KEYS = ("exclude", "select", "ignore", "fail-on", "min-severity", "min-confidence", "taxonomy", "baseline")

_OWN_FILE, _SHARED_FILE = "agentic-guard.toml", "pyproject.toml"
_TABLE = "agentic-guard"
_ANY_SPELLING = re.compile(r"agentic[-_ ]?guard", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Config:
    folder: Path
    values: Values


def find(start: Path) -> Config | None:
    """The nearest config in this folder or above it. One outside the repository is somebody else's."""
    top = git_root(start)
    for folder in (start, *start.parents):
        for path in (folder / _OWN_FILE, folder / _SHARED_FILE):
            if os.path.lexists(path) and (config := _read(path)):
                return config
        if folder == top:
            break
    return None


def named(path: Path) -> Config:
    if config := _read(path):
        return config
    raise UsageError(f"{path}: it has no [tool.{_TABLE}] table")


def _read(path: Path) -> Config | None:
    folder = real_path(path.parent)
    name = display(folder / path.name, real_path("."))
    text = read_setup(Path(name))
    is_shared = path.name == _SHARED_FILE
    # A pyproject.toml that is not about us may be a template, or broken, and is no reason to stop.
    if is_shared and not _ANY_SPELLING.search(text):
        return None
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{name}: not valid TOML: {error}") from error
    table = _tool_table(document, name)
    if table is None and is_shared:
        return None
    if table is not None and (stray := next((key for key in KEYS if key in document), None)):
        raise UsageError(f"{name}: `{stray}` must stand under [tool.{_TABLE}], not above it")
    table = document if table is None else table
    for key in table:
        if key not in KEYS:
            raise UsageError(f"{name}: {unknown('key', key, KEYS)}")
    return Config(folder, Values(table, f"{name}: "))


def _tool_table(document: dict[str, object], name: str) -> dict[str, object] | None:
    tools = document.get("tool")
    if not isinstance(tools, dict):
        return None
    for key in tools:
        if key != _TABLE and _ANY_SPELLING.fullmatch(key):
            raise UsageError(f"{name}: unknown table [tool.{key}]; did you mean [tool.{_TABLE}]?")
    table = tools.get(_TABLE)
    if table is None or isinstance(table, dict):
        return table
    raise UsageError(f"{name}: [tool.{_TABLE}] must be one table")
