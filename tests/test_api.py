"""`agentic_guard.scan()`, from files to the result."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import agentic_guard
from agentic_guard import ScanResult, Severity, UsageError, scan

FIXTURES = Path(__file__).parents[1] / "fixtures"
INBOX = (FIXTURES / "ig001/inbox_unsafe.py").read_text(encoding="utf-8")
QUIET = 'from agents import Agent\n\nagent = Agent(name="poet", instructions="Write a haiku.")\n'


@pytest.fixture(autouse=True)
def project(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    """An empty repository, which is the working directory."""
    root = tmp_path.resolve() / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    return root


def write(name: str, code: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(code, encoding="utf-8")


def fingerprints(result: ScanResult) -> list[str]:
    return [each.fingerprint for each in result.findings]


def test_a_result_has_the_finding_and_the_counts() -> None:
    write("app/inbox.py", INBOX)
    write("app/settings.py", "DEBUG = False\n")
    result = scan()
    (finding,) = result.findings
    assert (finding.rule_id, finding.agent, finding.subject) == ("IG001", "inbox", "send_email")
    assert finding.severity is Severity.HIGH
    assert finding.location.file == "app/inbox.py"
    assert (result.files_scanned, result.agents_seen, result.tools_seen) == (2, 1, 2)
    assert not result.clean


def test_the_command_reports_the_same_findings() -> None:
    write("inbox.py", INBOX)
    run = subprocess.run([sys.executable, "-m", "agentic_guard", "scan", "-f", "json"], capture_output=True)
    assert run.returncode == 1
    assert [each["fingerprint"] for each in json.loads(run.stdout)["findings"]] == fingerprints(scan())


@pytest.mark.parametrize("paths", ["app", Path("app"), ["app/inbox.py"], ["app", Path("app/inbox.py")]], ids=repr)
def test_paths_may_be_one_or_many(paths: str | Path | list[str | Path]) -> None:
    write("app/inbox.py", INBOX)
    write("other.py", INBOX)
    assert [each.location.file for each in scan(paths).findings] == ["app/inbox.py"]


def test_a_missing_path_is_a_usage_error() -> None:
    with pytest.raises(UsageError, match="nowhere"):
        scan("nowhere")


def test_tests_are_scanned_on_request() -> None:
    write("tests/inbox.py", INBOX)
    assert scan().findings == ()
    assert len(scan(include_tests=True).findings) == 1


def test_scanned_code_is_never_run() -> None:
    write("poet.py", f'open("ran", "w").close()\n{QUIET}')
    assert scan().agents_seen == 1
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "fixture", ["ig001/ops_graph", "ig002/command_line", "ig003/stock", "ig004/late_pause", "ig005/links"]
)
def test_fingerprints_survive_moved_lines(fixture: str) -> None:
    code = (FIXTURES / f"{fixture}_unsafe.py").read_text(encoding="utf-8")
    write("app.py", code)
    before = scan()
    write("app.py", "# A notice.\n" + code.replace("\n\n", "\n\n\n"))
    after = scan()
    assert after.findings[0].location.line > before.findings[0].location.line
    assert fingerprints(after) == fingerprints(before)


@pytest.mark.parametrize(("folder", "file"), [("app", "inbox.py"), ("..", "project/app/inbox.py")])
def test_fingerprints_survive_another_working_directory(
    folder: str, file: str, project: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    write("app/inbox.py", INBOX)
    before = scan()
    monkeypatch.chdir(folder)
    after = scan(project / "app")
    assert [each.location.file for each in after.findings] == [file]
    assert fingerprints(after) == fingerprints(before)


def test_like_findings_have_different_fingerprints() -> None:
    write("one.py", INBOX + 'again = Agent(name="inbox", tools=[read_email, send_email])\n')
    write("two.py", INBOX)
    assert len(set(fingerprints(scan()))) == 3


def test_a_safe_agent_is_clean() -> None:
    write("poet.py", QUIET)
    assert scan().clean


def test_a_scan_with_no_agent_is_not_clean() -> None:
    write("settings.py", "DEBUG = False\n")
    result = scan()
    assert (result.files_scanned, result.agents, result.findings, result.diagnostics) == (1, (), (), ())
    assert not result.clean


def test_unresolved_tools_are_a_diagnostic() -> None:
    write("app.py", 'import plugins\nfrom agents import Agent\n\nagent = Agent(name="host", tools=plugins.load())\n')
    result = scan()
    assert [(each.kind, each.file, each.line) for each in result.diagnostics] == [("tools", "app.py", 4)]
    assert result.findings == ()
    assert not result.clean


def test_a_broken_file_is_a_diagnostic_and_hides_no_other() -> None:
    write("broken.py", "from agents import Agent\n\nagent = Agent(\n")
    write("inbox.py", INBOX)
    result = scan()
    assert [(each.kind, each.file) for each in result.diagnostics] == [("file", "broken.py")]
    assert [each.location.file for each in result.findings] == ["inbox.py"]


def test_every_public_name_exists() -> None:
    assert [name for name in agentic_guard.__all__ if not hasattr(agentic_guard, name)] == []
