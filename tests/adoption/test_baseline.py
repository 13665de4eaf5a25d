"""What a baseline survives, and what it does not accept."""

import json
import shutil
from pathlib import Path

import pytest
from adopting import BOTH, GAP, INBOX, PROMPT, TOOLS, error, files, report, run, values, write
from scanning import cases

WRITE, USE = ("--write-baseline", "base.json"), ("--baseline", "base.json")


def entries() -> list[dict[str, str]]:
    return json.loads(Path("base.json").read_bytes())["findings"]


def assert_all_known(*arguments: str) -> None:
    found = report(*arguments)
    assert found["baselined"]
    assert (found["findings"], found["diagnostics"], found["notices"]) == ([], [], [])
    assert run("--strict", *arguments).exit_code == 0


def test_the_file_has_one_sorted_line_for_each_entry() -> None:
    write("z.py", TOOLS, INBOX)
    write("ä.py", "(")
    write("a.py", TOOLS, BOTH.replace("inbox", "邮件\\u202e"))
    outcome = run(*WRITE, "--strict")
    assert (outcome.exit_code, outcome.stderr) == (
        0,
        "The baseline base.json accepts 3 findings and 1 gap of this scan.\n",
    )
    assert Path("base.json").read_text(encoding="utf-8").splitlines() == [
        "{",
        '  "baseline_version": 1,',
        '  "findings": [',
        '    {"file": "a.py", "rule": "IG001", "agent": "邮件\\u202e", "subject": "send_email", "severity": "high"},',
        '    {"file": "a.py", "rule": "IG001", "agent": "邮件\\u202e", "subject": "write_file", "severity": "medium"},',
        '    {"file": "z.py", "rule": "IG001", "agent": "inbox", "subject": "send_email", "severity": "high"}',
        "  ],",
        '  "gaps": [',
        '    {"file": "ä.py", "kind": "file"}',
        "  ]",
        "}",
    ]
    assert_all_known(*USE)


@pytest.mark.parametrize(("name", "broken"), [("app.py", "old.py"), ("app.ipynb", "old.ipynb")])
def test_it_survives_moved_lines_and_inserted_cells(name, broken) -> None:
    write(name, TOOLS, INBOX, PROMPT, GAP)
    write(broken, "x = 'open")
    run(*WRITE)
    write(name, "import os", TOOLS, GAP, "x = 1\ny = 2", PROMPT, INBOX)
    write(broken, "import os", "y = 1\nx = 'open")
    assert_all_known(*USE)


@pytest.mark.parametrize("is_repository", [True, False])
def test_it_survives_another_folder_spelling_and_checkout(is_repository, project, monkeypatch) -> None:
    if not is_repository:
        Path(".git").rmdir()
    write("src/app.py", TOOLS, INBOX, GAP)
    Path("ci").mkdir()
    run("src", "--write-baseline", "ci/base.json")
    Path("../link").symlink_to(project)
    shutil.copytree(project, "../copy")
    for folder, target, baseline in [
        (project, "./src/../src/app.py", "./ci/base.json"),
        (project / "src", ".", "../ci/base.json"),
        (project.parent, "link/src", str(project / "ci/base.json")),
        (project.parent, str(project), "link/ci/base.json"),
        (project.parent, "copy", "copy/ci/base.json"),
    ]:
        monkeypatch.chdir(folder)
        assert_all_known(target, "--baseline", baseline)


def test_a_copy_outside_the_repository_means_its_files() -> None:
    write("app.py", TOOLS, INBOX)
    run(*WRITE)
    Path("base.json").rename("../base.json")
    assert_all_known("--baseline", "../base.json")


@cases(
    "text, new",
    {
        "a new sink on a known agent": (BOTH, "write_file"),
        "a second agent of that name": (f"{INBOX}\n{INBOX}", "send_email"),
        "the sink on another agent": (f"{INBOX}\n{INBOX.replace('inbox', 'other')}", "send_email"),
    },
)
def test_what_is_new(text, new) -> None:
    write("app.py", TOOLS, INBOX)
    run(*WRITE)
    write("app.py", TOOLS, text)
    found = report(*USE)
    assert (values(found["findings"]), values(found["baselined"]), found["notices"]) == ([new], ["send_email"], [])
    assert run(*USE, "--fail-on", "medium").exit_code == 1


@pytest.mark.parametrize(("privilege", "new"), [(3, ["critical"]), (1, [])])
def test_a_finding_is_new_if_it_got_worse(privilege, new) -> None:
    write("app.py", TOOLS, INBOX)
    run(*WRITE)
    write("own.yaml", f"sinks: [{{pattern: send_email, privilege: {privilege}, reversible: false}}]")
    found = report(*USE, "--taxonomy", "own.yaml")
    assert (values(found["findings"], "severity"), found["notices"]) == (new, [])


def test_another_unknown_list_is_a_new_gap() -> None:
    write("app.py", TOOLS, GAP)
    run(*WRITE)
    write("app.py", TOOLS, GAP.replace("load", "everything"))
    assert run(*USE, "--strict").exit_code == 3


def test_a_framework_stays_accepted_when_an_earlier_file_imports_it() -> None:
    write("z.py", "import smolagents", TOOLS, INBOX)
    run(*WRITE)
    write("a.py", "import smolagents")
    assert_all_known(*USE)


def test_stale_entries_are_reported_and_fail_nothing() -> None:
    write("app.py", TOOLS, BOTH, GAP)
    write("gone.py", TOOLS, INBOX)
    run(*WRITE)
    write("app.py", TOOLS, INBOX)
    Path("gone.py").unlink()
    notices = report(*USE)["notices"]
    assert values(notices, "kind") == ["stale-baseline"] * 3
    assert values(notices, "file") == ["app.py", "app.py", "gone.py"]
    assert any("IG001 `write_file` of agent `inbox`" in each["message"] for each in notices)
    assert run(*USE, "--strict").exit_code == 0
    run(*WRITE)
    assert_all_known(*USE)


@pytest.mark.parametrize("part", [["a"], ["--select", "IG002"]])
def test_a_partial_scan_neither_calls_the_rest_stale_nor_drops_it(part) -> None:
    write("a/app.py", TOOLS, INBOX, PROMPT)
    write("b/app.py", TOOLS, INBOX)
    run(*WRITE)
    before = entries()
    assert_all_known(*part, *USE)
    run(*part, *WRITE)
    assert entries() == before


def test_the_configured_baseline_can_be_made_and_remade() -> None:
    write("agentic-guard.toml", 'baseline = "base.json"')
    write("app.py", TOOLS, INBOX)
    assert "no such baseline: base.json; make it with --write-baseline" in error()
    assert [run(*WRITE).exit_code, run(*WRITE).exit_code, len(entries())] == [0, 0, 1]
    assert_all_known()
    assert files(report("--no-config")["findings"]) == ["app.py"]


def test_an_ignored_finding_is_not_written() -> None:
    write("app.py", TOOLS, f"{INBOX}  # agentic-guard: ignore[IG001] reviewed", PROMPT)
    run(*WRITE)
    assert values(entries(), "rule") == ["IG002"]


@cases(
    "text, message",
    {
        "code": ("print(1)", "not a baseline: invalid JSON"),
        "a JSON report": ('{"version": 1, "findings": []}', "it has no `baseline_version`"),
        "a later version": ('{"baseline_version": 2}', "`baseline_version` is 2, and this release reads 1"),
        "a short entry": ('{"baseline_version": 1, "findings": [{"file": "a"}]}', "`rule` - at `$.findings[0]`"),
        "a deleted last line": ('{"baseline_version": 1, "findings": [{},\n]}', "remove the comma"),
        "a conflict": ("{\n<<<<<<< HEAD", "unresolved merge conflict"),
    },
)
def test_what_is_no_baseline_is_neither_read_nor_overwritten(text, message) -> None:
    Path("base.json").write_text(text)
    assert message in error(*USE)
    assert "delete it first" in error(*WRITE)
    assert Path("base.json").read_text() == text


def test_a_baseline_and_a_report_cannot_share_a_file() -> None:
    assert "two outputs" in error(*WRITE, "-o", "./base.json")
