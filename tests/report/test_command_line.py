"""The command, around a stand-in for the pipeline."""

import io
import json
import os
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import Mock

import pytest
from report_samples import finding, result, result_holding
from typer.testing import CliRunner

from agentic_guard import Severity, UsageError, __version__, report
from agentic_guard.cli import app, progress
from agentic_guard.settings import Settings

# Runs the command in a process of its own, and lists the slow libraries that it loaded.
DRIVER = """
import atexit, pathlib, sys, types
from report_samples import full_result
sys.modules["agentic_guard.pipeline"] = types.SimpleNamespace(run=lambda *arguments, **options: full_result())
atexit.register(lambda: pathlib.Path("loaded").write_text(" ".join({"rich", "sarif_om"} & set(sys.modules))))
from agentic_guard.cli import main
main()
"""


@pytest.fixture(autouse=True)
def run(monkeypatch: pytest.MonkeyPatch) -> Mock:
    stand_in = Mock(return_value=result(finding()))
    monkeypatch.setitem(sys.modules, "agentic_guard.pipeline", SimpleNamespace(run=stand_in))
    return stand_in


def scan(*arguments: str) -> Any:
    return CliRunner().invoke(app, ["scan", *arguments])


def scan_in_process(*arguments: str, stdout: Any = subprocess.PIPE) -> subprocess.CompletedProcess[bytes]:
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent)}
    command = [sys.executable, "-c", DRIVER, "scan", *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment, check=False)


@pytest.mark.parametrize("argument", ["version", "--version"])
def test_version(argument: str) -> None:
    output = subprocess.check_output([sys.executable, "-m", "agentic_guard", argument], text=True)
    assert output == f"agentic-guard {__version__}\n"


def test_arguments_reach_the_pipeline(run: Mock) -> None:
    scan("--jobs", "3")
    run.assert_called_with([Path()], Settings(), jobs=3, progress=None)
    scan(".", "demo.ipynb", "--include-tests", "-j1")
    run.assert_called_with([Path(), Path("demo.ipynb")], Settings(include_tests=True), jobs=1, progress=None)


@pytest.mark.parametrize(
    ("threshold", "code"), [("CRITICAL", 0), ("High", 1), ("medium", 1), ("low", 1), ("info", 1), ("none", 0)]
)
def test_the_threshold_sets_the_exit_code_and_hides_nothing(threshold: str, code: int) -> None:
    outcome = scan("--fail-on", threshold, "-f", "JSON")
    assert (outcome.exit_code, outcome.stderr) == (code, "")
    assert [each["severity"] for each in json.loads(outcome.stdout)["findings"]] == ["high"]


def test_a_medium_finding_passes_by_default(run: Mock) -> None:
    assert scan().exit_code == 1
    run.return_value = result(finding(severity=Severity.MEDIUM))
    assert scan().exit_code == 0


@pytest.mark.parametrize(
    "arguments",
    [("--fail-on", "hgih"), ("-f", "xml"), ("-o", "absent/out.json"), ("-o", "demo.ipynb/out"), ("-o", "..")],
)
def test_a_bad_option_is_named_before_the_scan(arguments: tuple[str, str], run: Mock) -> None:
    outcome = scan(*arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert arguments[1] in outcome.stderr
    run.assert_not_called()


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (UsageError("no such path: x"), "agentic-guard: error: no such path: x\n"),
        (EOFError("a\n::b"), "agentic-guard: internal error: EOFError: a\\n::b\n"),
        (BrokenPipeError("worker"), "agentic-guard: internal error: BrokenPipeError: worker\n"),
    ],
)
def test_an_error_is_one_line_and_exit_2(error: Exception, line: str, run: Mock) -> None:
    run.side_effect = error
    outcome = scan("--fail-on", "none")
    assert (outcome.exit_code, outcome.stdout, outcome.stderr) == (2, "", line)


def test_a_saved_report_is_plain_utf_8(run: Mock, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("FORCE_COLOR", "1")
    run.return_value = result_holding("почта")
    assert "\x1b[" in scan().stdout
    outcome = scan("-o", "report.txt")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert f"│ {'почта.py:1':96} │" in Path("report.txt").read_text(encoding="utf-8")


def test_a_failed_write_leaves_the_old_report(project: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    def fail_halfway(_result: object, _form: object, stream: io.TextIOBase, saved: bool) -> None:
        stream.write("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(report, "write", fail_halfway)
    Path("out").write_text("old")
    outcome = scan("-o", "out")
    assert outcome.exit_code == 2
    assert outcome.stderr == "agentic-guard: error: cannot write out: [Errno 28] No space left on device\n"
    assert Path("out").read_text() == "old"
    assert sorted(path.name for path in project.iterdir()) == ["demo.ipynb", "out"]


def test_a_report_keeps_the_link_and_the_mode_of_the_old_one() -> None:
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    scan("-o", "link", "-f", "json")
    assert json.loads(Path("real").read_bytes())["version"] == 1
    assert stat.S_IMODE(Path("real").stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to() -> None:
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        scan("-o", "pipe", "-f", "json")
        assert json.load(reader)["version"] == 1


@pytest.mark.parametrize("form", ["pretty", "json"])
@pytest.mark.parametrize(("threshold", "code"), [("high", 1), ("none", 0)])
def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(form: str, threshold: str, code: int) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        outcome = scan_in_process("-f", form, "--fail-on", threshold, stdout=pipe)
    assert (outcome.returncode, outcome.stderr) == (code, b"")


@pytest.mark.parametrize(("form", "loaded"), [("json", ""), ("pretty", "rich"), ("sarif", "sarif_om")])
def test_a_format_loads_only_its_own_library(form: str, loaded: str) -> None:
    assert scan_in_process("-f", form).returncode == 1
    assert Path("loaded").read_text() == loaded


@pytest.mark.parametrize(
    ("seconds", "shown"), [(0.5, ""), (2.0, f"\rScanning: 3 of 1,200 files\r{' ' * 26}\r")], ids=["short", "long"]
)
def test_only_a_long_scan_shows_progress(seconds: float, shown: str, monkeypatch: pytest.MonkeyPatch) -> None:
    terminal = io.StringIO()
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(progress, "monotonic", Mock(side_effect=[0.0, seconds]))
    with progress.progress_line() as show:
        assert show
        show(3, 1200)
    assert terminal.getvalue() == shown
