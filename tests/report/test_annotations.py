"""The github and gitlab formats."""

import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from report_samples import FINDINGS, at, finding, full_result, notebook, rendered, result

from agentic_guard.ir import Diagnostic, Severity
from agentic_guard.results import Notice


def annotations(scanned):
    """Each command as a runner splits it."""
    found = []
    for line in rendered(scanned, "github").splitlines()[:-1]:
        _, head, message = line.split("::", 2)
        level, properties = head.split(" ", 1)
        pairs = (pair.split("=", 1) for pair in properties.split(","))
        found.append({"level": level, "message": unquote(message)} | {key: unquote(value) for key, value in pairs})
    return found


def issues(scanned):
    return json.loads(rendered(scanned, "gitlab"))


def test_github_has_one_annotation_for_a_place_and_rule_with_the_worst_first():
    assert [(each["level"], each["title"], each["file"]) for each in annotations(full_result())] == [
        ("error", "IG001 Confused deputy (critical, 3 findings)", "app/ops.py"),
        ("error", "IG001 Confused deputy (high)", "app/main.py"),
        ("error", "IG003 Dangerous call in a tool (high)", "app/tools.py"),
        ("warning", "IG002 Dynamic system prompt (medium)", "demo.ipynb"),
        ("warning", "Not analysed", "app/legacy.py"),
        ("warning", "Not analysed", "app/ops.py"),
        ("warning", "Not analysed", "demo.ipynb"),
    ]
    assert "6 findings" in rendered(full_result(), "github").splitlines()[-1]


def test_a_github_annotation_has_the_place_the_trace_and_the_fix():
    ops, inbox, *_ = annotations(full_result())
    assert [inbox[key] for key in ("line", "endLine", "col", "endColumn")] == ["12", "12", "9", "15"]
    lines = inbox["message"].split("\n")
    assert lines[:2] == [finding().message, "At app/main.py:12"]
    assert lines[3] == "2. `triage` hands the conversation to `inbox` (app/main.py:20)"
    assert lines[-1] == f"Fix: {finding().fix_hint}"
    assert ops["message"].endswith("Also: `merge_pull_request` (high), `push_files` (medium).")


def test_scanned_text_adds_no_property_and_no_command():
    name = "a,line=9::b%0A.py"
    (only,) = annotations(result(finding(location=at(name, 3), message="50%0A\n::error::x ##[error]")))
    assert (only["file"], only["line"]) == (name, "3")
    assert only["message"].split("\n")[0] == r"50%0A\n::error::x ##\x5berror]"


@pytest.mark.parametrize(
    ("severity", "github", "gitlab"),
    [
        ("critical", "error", "blocker"),
        ("high", "error", "critical"),
        ("medium", "warning", "major"),
        ("low", "notice", "minor"),
        ("info", "notice", "info"),
    ],
)
def test_levels(severity, github, gitlab):
    scanned = result(finding(severity=Severity(severity)))
    assert (annotations(scanned)[0]["level"], issues(scanned)[0]["severity"]) == (github, gitlab)


def test_a_notebook_is_addressed_by_the_line_of_its_json():
    scanned = result(FINDINGS[-1])
    (annotation,), (issue,) = annotations(scanned), issues(scanned)
    assert int(annotation["line"]) == issue["location"]["lines"]["begin"]
    assert "tutor = Agent(" in notebook().splitlines()[int(annotation["line"]) - 1]
    assert "cell[1] line 2" in annotation["message"]
    assert issue["description"].endswith("(cell 1, line 2)")


def test_paths_start_at_the_root():
    scanned = result(finding(), root=Path.cwd().parent)
    path = f"{Path.cwd().name}/app/main.py"
    assert (annotations(scanned)[0]["file"], issues(scanned)[0]["location"]["path"]) == (path, path)


def test_gitlab_has_an_issue_for_each_finding_and_gap():
    found = issues(full_result())
    assert [each["check_name"] for each in found] == [each.rule_id for each in FINDINGS] + ["not-analysed"] * 3
    assert found[1] == {
        "description": f"IG001 Confused deputy: {finding().message} Fix: {finding().fix_hint}",
        "check_name": "IG001",
        "fingerprint": "f-send_email",
        "severity": "critical",
        "location": {"path": "app/main.py", "lines": {"begin": 12}},
    }
    assert found[-3]["description"] == "Not analysed: the file is over 2 MB"


def test_the_fingerprints_of_gaps_differ_and_outlast_moved_lines():
    def fingerprints(*lines):
        gaps = tuple(Diagnostic("a.py", f"unknown at line {line}", "tools", line) for line in lines)
        return [each["fingerprint"] for each in issues(result(diagnostics=gaps))]

    assert len(set(fingerprints(1, 2))) == 2
    assert fingerprints(1, 2) == fingerprints(11, 12)


def test_only_a_clean_scan_is_empty():
    assert (annotations(result()), issues(result())) == ([], [])
    empty = result(agents=())
    assert annotations(empty)[0]["title"] == "No agent found"
    assert "No agent" in issues(empty)[0]["description"]


def test_notices_are_shown_and_accepted_findings_are_not():
    scanned = replace(result(), baselined=(finding(),), notices=(Notice("unused-ignore", "a.py", "unused", 4),))
    assert [(each["level"], each["title"]) for each in annotations(scanned)] == [("notice", "unused-ignore")]
    assert [(each["check_name"], each["severity"]) for each in issues(scanned)] == [("unused-ignore", "info")]
