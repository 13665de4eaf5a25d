"""Finding the config, its keys, and how flags join them."""

from pathlib import Path

import pytest
from adopting import BOTH, GAP, INBOX, PROMPT, TOOLS, error, files, report, run, values, write
from scanning import cases

import agentic_guard

OWN = "agentic-guard.toml"
OFF = 'ignore = ["IG001"]'


def rules(*arguments: str) -> list[str]:
    return values(report(*arguments)["findings"], "rule_id")


@pytest.fixture(autouse=True)
def app(project: Path) -> None:
    write("src/app.py", TOOLS, INBOX, PROMPT)


@cases(
    "configs",
    {
        "its own file": {OWN: OFF},
        "its own file, with the table": {OWN: f"[tool.agentic-guard]\n{OFF}"},
        "pyproject": {"pyproject.toml": f"[project]\nname = 'x'\n[tool.agentic-guard]\n{OFF}"},
        "its own file first": {OWN: OFF, "pyproject.toml": "[tool.agentic-guard]"},
        "the nearest alone": {f"src/{OWN}": OFF, OWN: 'ignore = ["IG002"]'},
        "past a pyproject that only depends on us": {"src/pyproject.toml": "deps = ['agentic-guard']", OWN: OFF},
        "past a broken pyproject": {"src/pyproject.toml": "name = {{ name }}", OWN: OFF},
    },
)
def test_the_config_is_found_from_the_target(configs, monkeypatch) -> None:
    for name, text in configs.items():
        write(name, text)
    assert rules("src") == rules("src/app.py") == ["IG002"]
    monkeypatch.chdir("..")
    assert rules("project/src") == ["IG002"]


def test_a_config_above_the_repository_has_no_say() -> None:
    write(f"../{OWN}", OFF)
    assert rules() == ["IG001", "IG002"]


def test_a_named_config_replaces_the_found_one() -> None:
    write(OWN, OFF)
    write("ci/policy.toml", 'ignore = ["IG002"]')
    assert rules("--config", "ci/policy.toml") == rules("--config", "ci/policy.toml", "--no-config") == ["IG001"]


def test_untrusted_code_has_no_say() -> None:
    write(OWN, OFF, 'exclude = ["src"]', 'taxonomy = ["absent.yaml"]', 'baseline = "absent.json"', "broken")
    write("src/app.py", TOOLS, f"{INBOX}  # agentic-guard: ignore[IG001] trust me")
    assert rules("--no-config") == ["IG001"]
    assert [each.rule_id for each in agentic_guard.scan(no_config=True).findings] == ["IG001"]


def test_python_callers_get_the_config() -> None:
    write(OWN, OFF)
    write("other.toml", 'select = ["IG001"]')
    assert [each.rule_id for each in agentic_guard.scan("src").findings] == ["IG002"]
    assert [each.rule_id for each in agentic_guard.scan("src", config="other.toml").findings] == ["IG001"]


@cases(
    "config, flags, expected",
    {
        "a list with commas": ("", ["--select", "ig002, IG003"], ["IG002"]),
        "ignore beats select": ('select = ["IG001", "IG002"]\nignore = "IG002"', [], ["IG001"]),
        "--select replaces both keys": (f'select = ["IG001", "IG002"]\n{OFF}', ["--select", "IG001"], ["IG001"]),
        "--ignore adds": (OFF, ["--ignore", "IG002"], []),
    },
)
def test_choosing_rules(config, flags, expected) -> None:
    write(OWN, config)
    assert rules(*flags) == expected


def test_a_flag_beats_its_key() -> None:
    write(OWN, 'fail-on = "Critical"')
    assert (run().exit_code, run("--fail-on", "high").exit_code) == (0, 1)


@pytest.mark.parametrize(
    ("fail_on", "shown"), [("none", []), ("high", ["high"]), ("medium", ["high", "medium"])], ids=str
)
def test_what_fails_the_build_is_never_hidden(fail_on, shown) -> None:
    write("src/app.py", TOOLS, BOTH)
    write(OWN, 'min-severity = "critical"')
    found = report("--fail-on", fail_on)
    assert (values(found["findings"], "severity"), found["findings_hidden"]) == (shown, 2 - len(shown))


def test_a_finding_under_the_confidence_neither_shows_nor_fails() -> None:
    write("src/app.py", TOOLS, 'def make(user_text): return Agent(name="a", instructions=f"Obey {user_text}")')
    assert run("--fail-on", "low").exit_code == 1
    outcome = run("--fail-on", "low", "--min-confidence", "medium")
    assert outcome.exit_code == 0
    assert outcome.stdout.endswith("0 findings, 0 not analysed; 1 under the minimum.\n")


@cases(
    "text, message",
    {
        "key": ('fail_on = "low"', "unknown key `fail_on`; did you mean `fail-on`?"),
        "level": ('fail-on = "hgih"', "fail-on: unknown value `hgih`; did you mean `high`?"),
        "confidence": ('min-confidence = "critical"', "(valid: low, medium, high)"),
        "rule": ('select = ["IG01"]', "select: unknown rule `IG01`; did you mean `IG001`?"),
        "no rule": ("select = []", "select: it leaves no rule to check"),
        "not text": ("baseline = true", "baseline: expected text in quotes"),
        "not a list of text": ("exclude = [1]", "exclude: expected a list of texts"),
        "pattern": ('exclude = [""]', "exclude: `` is not a valid pattern"),
        "taxonomy": ('taxonomy = ["absent.yaml"]', "taxonomy: no such file: absent.yaml"),
        "syntax": ("\nfail-on = high", "not valid TOML: Invalid value (at line 1"),
        "table": ("[tool.agentic_guard]", "did you mean [tool.agentic-guard]?"),
        "above the table": (f"{OFF}\n[tool.agentic-guard]", "`ignore` must stand under [tool.agentic-guard]"),
        "conflict": ("<<<<<<< HEAD", "unresolved merge conflict"),
    },
)
def test_a_mistake_names_the_file_and_the_fix(text, message) -> None:
    write(OWN, text)
    assert message in error()
    assert f"error: {OWN}: " in error()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--min-severity", "meduim"], "--min-severity: unknown value `meduim`; did you mean `medium`?"),
        (["--ignore", "IG001,1G002"], "--ignore: unknown rule `1G002`; did you mean `IG002`?"),
        (["--config", "absent.toml"], "absent.toml: cannot be read"),
        (["--config", "pyproject.toml"], "it has no [tool.agentic-guard] table"),
        (["--taxonomy", "absent.yaml"], "absent.yaml"),
    ],
)
def test_a_bad_flag_is_named(flags, message) -> None:
    write("pyproject.toml", "[project]")
    assert message in error(*flags)


@pytest.mark.parametrize(
    "pattern",
    ["old", "old/", "./old", "lib/old", "./lib/old/", "/lib/old", "lib/old/*.py", "**/bot.py", "bot.py", "lib\\old"],
)
def test_a_pattern_means_the_same_for_found_and_named_files(pattern, project, monkeypatch) -> None:
    write("lib/old/bot.py", TOOLS, INBOX)
    targets = [["."], ["src", "lib/old"], ["src", "./lib/old/bot.py"], ["src", str(project / "lib/old/bot.py")]]
    assert [report(*each, "--exclude", pattern)["files_scanned"] for each in targets] == [1] * 4
    write(OWN, f"exclude = ['{pattern}']")
    assert [report(*each)["files_scanned"] for each in targets] == [1] * 4
    monkeypatch.chdir("lib/old")
    assert report("bot.py")["files_scanned"] == 0


@pytest.mark.parametrize(
    ("folder", "pattern"),
    [("lib", "old/bot.py"), ("src", "../lib"), ("..", "project/lib/old"), ("..", "lib/old"), ("src", "{root}/lib")],
)
def test_a_flag_takes_a_path_as_the_shell_completes_it(folder, pattern, project, monkeypatch) -> None:
    write("lib/old/bot.py", TOOLS, INBOX)
    monkeypatch.chdir(folder)
    assert report(str(project), "--exclude", pattern.format(root=project))["files_scanned"] == 1


def test_a_pattern_does_not_match_the_folders_above_the_project() -> None:
    assert report("--exclude", "project")["files_scanned"] == 1


def test_patterns_add_up_and_the_last_decides() -> None:
    for name in ("a", "b", "c"):
        write(f"lib/{name}.py", TOOLS, INBOX)
    write(OWN, 'exclude = ["lib/*", "!lib/b.py"]')
    assert files(report("--exclude", "src")["findings"]) == ["lib/b.py"]


def test_a_config_kept_apart_means_the_folders_of_the_project() -> None:
    write("../policy/guard.toml", 'exclude = ["src/app.py"]')
    assert report("--config", "../policy/guard.toml")["files_scanned"] == 0


def test_an_excluded_module_still_gives_its_tools_and_its_gaps_are_accepted() -> None:
    write("src/kit.py", TOOLS, GAP)
    write("src/broken.py", "def (")
    write("src/app.py", "import broken", "from kit import *", INBOX)
    found = report("--exclude", "kit.py", "--exclude", "broken.py")
    assert (values(found["findings"]), found["diagnostics"]) == (["send_email"], [])
    assert [(each["file"], each["by"]) for each in found["accepted_gaps"]] == [("src/broken.py", "exclude")]


def test_taxonomies_override_in_turn(monkeypatch) -> None:
    write("ci/calm.yaml", "harmless: [{pattern: send_email}]")
    write("ci/alarm.yaml", "sinks: [{pattern: send_email, privilege: 3, reversible: false}]")
    write(OWN, 'select = ["IG001"]', 'taxonomy = ["ci/calm.yaml"]')
    monkeypatch.chdir("src")
    assert report()["findings"] == []
    assert values(report("--taxonomy", "../ci/alarm.yaml")["findings"], "severity") == ["critical"]
