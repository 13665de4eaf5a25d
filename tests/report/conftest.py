import os
from collections.abc import Callable
from pathlib import Path

import pytest
from report_samples import notebook

from agentic_guard.rules.catalog import Rule

SNAPSHOTS = Path(__file__).parent / "snapshots"


@pytest.fixture(autouse=True)
def project(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """The working directory of the sample results, in an environment that asks for no colour."""
    (tmp_path / "demo.ipynb").write_text(notebook(), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TERM"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def short_pages(monkeypatch: pytest.MonkeyPatch) -> None:
    """Keeps the wording of the rules' pages out of a test."""
    monkeypatch.setattr(Rule, "page", lambda rule: f"# {rule.id}\n")


@pytest.fixture
def snapshot() -> Callable[[str, str], None]:
    """Compares text with a file in `snapshots/`. With UPDATE_SNAPSHOTS=1 it writes the file first."""

    def compare(name: str, text: str) -> None:
        if os.environ.get("UPDATE_SNAPSHOTS"):
            (SNAPSHOTS / name).write_text(text, encoding="utf-8")
        assert text == (SNAPSHOTS / name).read_text(encoding="utf-8")

    return compare
