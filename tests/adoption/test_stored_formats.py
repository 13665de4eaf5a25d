"""`stored/` holds a config, a taxonomy, a baseline and an ignore comment of release 0.2.0.

Users have files like these, so every later release must read them alike. Add samples; never edit or regenerate these.
"""

import shutil
from pathlib import Path

import pytest
from adopting import error, report, run, values
from scanning import cases

FORMATS = pytest.mark.parametrize("name", ["agentic-guard.toml", "taxonomy.yaml", "baseline.json"])


@pytest.fixture(autouse=True)
def stored(project: Path) -> None:
    shutil.copytree(Path(__file__).parent / "stored", project, dirs_exist_ok=True)


def resave(name: str, encoding: str, newline: str = "\n") -> None:
    Path(name).write_text(Path(name).read_text(encoding="utf-8"), encoding=encoding, newline=newline)


@FORMATS
@cases(
    "encoding, newline",
    {
        "as stored": ("utf-8", "\n"),
        "BOM": ("utf-8-sig", "\n"),
        "CRLF": ("utf-8", "\r\n"),
        "both": ("utf-8-sig", "\r\n"),
    },
)
def test_the_stored_files_mean_what_they_did(name, encoding, newline) -> None:
    resave(name, encoding, newline)
    found = report()
    assert (found["files_scanned"], found["findings"], found["diagnostics"], found["notices"]) == (2, [], [], [])
    assert values(found["baselined"], "rule_id") == ["IG001", "IG002", "IG003"]
    assert any("le modèle choisit l'adresse" in each["trace"][-1]["message"] for each in found["baselined"])
    assert values(found["ignored"], "reason") == ["le relais n'accepte que nos adresses"]
    assert values(found["accepted_gaps"], "kind") == ["framework", "tools"]
    assert run("--strict").exit_code == 0


def test_the_same_baseline_is_written_again() -> None:
    run("--write-baseline", "again.json")
    assert Path("again.json").read_text(encoding="utf-8") == Path("baseline.json").read_text(encoding="utf-8")


@FORMATS
def test_another_encoding_is_named_as_the_cause(name) -> None:
    resave(name, "cp1252")
    assert f"{name}: " in error()
    assert "as UTF-8" in error()
