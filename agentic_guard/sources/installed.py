"""Telling libraries that were installed into a project from the project's own code."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agentic_guard.sources.files import UnreadableError, read_text

_NAMES = frozenset({"node_modules", "site-packages"})
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_TOP_NAME = re.compile(r"^[^/,]+", re.MULTILINE)


def is_environment(folder: Path) -> bool:
    return folder.name in _NAMES or any(os.path.lexists(f"{folder}/{marker}") for marker in _ENVIRONMENT_MARKERS)


def installed_in(folder: Path, entries: Iterable[str]) -> set[str]:
    """The entries that `pip install --target` put there, often beside the project's own files."""
    distributions = [name for name in entries if name.endswith(".dist-info")]
    found: set[str] = set()
    for name in distributions if len(distributions) > 1 else ():  # One alone is a wheel, unpacked to be scanned.
        with suppress(UnreadableError):
            found.update(_TOP_NAME.findall(read_text(folder / name / "RECORD")))
    return found
