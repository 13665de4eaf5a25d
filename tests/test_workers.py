"""The pool: the same report from any number of processes, and what a fault, a death or Ctrl-C costs."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from agentic_guard import frameworks, scan

FIXTURES = Path(__file__).parents[1] / "fixtures"
AGENT = (FIXTURES / "ig001/inbox_unsafe.py").read_text()
NAMES = ["a.py", "b.py", "bad.py", "c.py", "d.py"]

# The command line with a pool however small the scan, and something to do when a worker comes to `bad.py`.
DRIVER = """
import multiprocessing, os, signal, sys, time
from agentic_guard import cli, frameworks, workers

def read(project, files, *rest, read=frameworks.read):
    if files[0].name == "bad.py":
        {misfortune}
    return read(project, files, *rest)

frameworks.read, workers._POOL_BYTES, workers._BATCH_BYTES = read, 0, 2000
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
    multiprocessing.set_start_method("{method}")
    cli.main()
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and process groups")


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    for name in NAMES:
        (folder / name).write_text(AGENT)
    return folder


def start(folder, scratch, *arguments, method="fork", misfortune="pass"):
    (scratch / "driver.py").write_text(DRIVER.format(method=method, misfortune=misfortune))
    command = [sys.executable, scratch / "driver.py", "scan", "--format", "json", *arguments]
    environment = {name: value for name, value in os.environ.items() if name != "AGENTIC_GUARD_DEBUG"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **pipes)


def test_the_report_is_the_same_for_any_number_of_processes(tmp_path):
    runs = [("1", "fork"), ("2", "fork"), ("3", "spawn")]
    reports = [start(FIXTURES, tmp_path, "--jobs", jobs, method=method).communicate() for jobs, method in runs]
    assert len(json.loads(reports[0][0])["findings"]) > 5
    assert reports == [(reports[0][0], b"")] * 3


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_worker_that_dies_costs_its_group(project, tmp_path, method):
    process = start(project, tmp_path, "-j2", method=method, misfortune="os.kill(os.getpid(), signal.SIGKILL)")
    output, errors = process.communicate()
    report = json.loads(output)
    assert {each["location"]["file"] for each in report["findings"]} == {*NAMES} - {"bad.py"}
    assert [(each["file"], each["kind"]) for each in report["diagnostics"]] == [("bad.py", "internal")]
    assert (process.returncode, errors) == (1, b"")


def test_an_internal_error_costs_its_group(project, monkeypatch):
    def read(project, files, *rest, read=frameworks.read):
        return 1 / 0 if files[0].name == "bad.py" else read(project, files, *rest)

    monkeypatch.setattr(frameworks, "read", read)
    monkeypatch.delenv("AGENTIC_GUARD_DEBUG", raising=False)
    result = scan(project)
    assert {Path(each.location.file).name for each in result.findings} == {*NAMES} - {"bad.py"}
    (diagnostic,) = result.diagnostics
    assert diagnostic.file.endswith("bad.py") and "ZeroDivisionError" in diagnostic.message


@pytest.mark.parametrize(
    ("jobs", "method", "send", "number", "status"),
    [
        ("1", "fork", os.killpg, signal.SIGINT, 130),
        ("2", "fork", os.killpg, signal.SIGINT, 130),
        ("2", "spawn", os.killpg, signal.SIGINT, 130),
        ("2", "fork", os.kill, signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_ending_a_scan_leaves_no_process_and_no_file(project, tmp_path, jobs, method, send, number, status):
    (project / "report.json").write_text("an earlier report")
    hang = "print('busy', flush=True); time.sleep(600)"
    process = start(project, tmp_path, "--jobs", jobs, "-o", "report.json", method=method, misfortune=hang)
    assert process.stdout.readline() == b"busy\n"
    send(process.pid, number)
    # Every worker holds the pipes, so they close only when the last has gone.
    _, errors = process.communicate(timeout=120)
    assert process.returncode == status
    assert b"Traceback" not in errors
    assert sorted(each.name for each in project.iterdir()) == [*NAMES, "report.json"]
    assert (project / "report.json").read_text() == "an earlier report"
