from functools import cache
from pathlib import Path

import pytest

from agentic_guard import taxonomy

_load, _built_in = taxonomy.load, cache(taxonomy.load)


@pytest.fixture(autouse=True)
def built_in_taxonomy_read_once(monkeypatch: pytest.MonkeyPatch) -> None:
    """Reading it is most of the cost of a small scan."""
    monkeypatch.setattr(taxonomy, "load", lambda extra: _load(extra) if extra else _built_in())


@pytest.fixture(autouse=True)
def project(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty repository, which is the working directory."""
    root = tmp_path.resolve() / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    monkeypatch.setenv("AGENTIC_GUARD_DEBUG", "1")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return root
