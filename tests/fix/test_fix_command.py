"""What `fix` prints, what it heeds, and how it writes."""

import os
import pty
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from mending import AGENT, GATED, OPENAI, UNSAFE, fix, fixed, left, said, snapshot, write
from scanning import cases
from typer.testing import CliRunner

from agentic_guard import workers
from agentic_guard.cli import app
from agentic_guard.fix import repairs, rescans, saving

COMMAND = [sys.executable, "-m", "agentic_guard", "fix"]
ACTIVE = UNSAFE.replace('inbox."""', 'inbox. \x1b[2J ##[error]\n    ::stop-commands::x"""')


def test_without_write_it_prints_a_diff_and_changes_nothing():
    path = write("app.py", UNSAFE)
    result = fix()
    assert (result.exit_code, path.read_text()) == (1, UNSAFE)
    assert result.stdout.startswith("--- a/app.py\n+++ b/app.py\n@@ ")
    assert "\n-@function_tool\n+@function_tool(needs_approval=True)\n" in result.stdout
    assert result.stderr.endswith("Would fix 1 of 1 finding in 1 file. Apply it with --write.\n")


def test_it_says_how_to_resume_and_who_shares_the_tool():
    write("app.py", UNSAFE, 'Agent(name="digest", tools=[send_email])')
    result = fixed()
    assert not result.stdout
    assert "app.py:6: `send_email` Set `needs_approval=True`." in said(result)
    assert "These agents share it, and will pause too: `digest` (app.py:10)." in said(result)
    assert "\n      while result.interruptions:\n" in result.stderr


@pytest.mark.parametrize("program", [["git", "apply"], ["patch", "-p1", "--binary"]], ids=" ".join)
def test_the_diff_applies(program):
    write("a b/crlf.py", UNSAFE.replace("\n", "\r\n").encode())
    write('é"q.py', UNSAFE.rstrip().encode("utf-8-sig"))
    write("latin.py", f"# coding: latin-1\n{UNSAFE}".replace("inbox", "boîte").encode("latin-1"))
    write("active.py", ACTIVE)
    subprocess.run(program, input=fix().stdout_bytes, check=True, capture_output=True)
    assert "Nothing to fix" in fix().stderr


def test_the_diff_of_a_project_elsewhere_applies_in_its_root(project, monkeypatch):
    path = write("app.py", UNSAFE).resolve()
    (project.parent / "elsewhere").mkdir()
    monkeypatch.chdir(project.parent / "elsewhere")
    result = fix(str(project))
    subprocess.run(["git", "apply"], input=result.stdout_bytes, cwd=project, check=True)
    assert f"The diff applies in {project}." in result.stderr
    assert path.read_text() == GATED


def test_a_pipe_gets_exact_lines_but_no_control_text():
    write("active.py", ACTIVE)
    write("emoji.py", UNSAFE.replace("inbox", "inbox \u26a0\ufe0f\u00a0"))
    piped = subprocess.run(COMMAND, capture_output=True, encoding="utf-8")
    assert "inbox \u26a0\ufe0f\u00a0" in piped.stdout
    assert "inbox. \\x1b[2J ##\\x5berror]\n     \\x3a:stop-commands" in piped.stdout
    assert "it will not apply" in piped.stderr


def test_a_terminal_shows_what_is_invisible():
    write("app.py", ACTIVE.replace("Send", "Send\u200b"))
    reader, terminal = pty.openpty()
    subprocess.run(COMMAND, stdout=terminal, stderr=subprocess.DEVNULL, env={**os.environ, "NO_COLOR": "1"})
    shown = os.read(reader, 65536).decode()
    os.close(reader)
    os.close(terminal)
    assert "Send\\u200b" in shown
    assert "\x1b" not in shown


def test_names_in_the_notes_stay_text():
    write("::error::.py", UNSAFE, r'Agent(name="\x1b[2J\n::error::##[group]", tools=[send_email])')
    notes = fix().stderr
    assert "\x1b" not in notes
    assert "##[" not in notes
    assert not [line for line in notes.splitlines() if line.lstrip().startswith("::")]


@cases(
    "files, arguments",
    {
        "a rule that the config turns off": ({"pyproject.toml": '[tool.agentic-guard]\nignore = ["IG001"]'}, []),
        "a rule that a flag turns off": ({}, ["--select", "IG002"]),
        "an ignore comment": ({"app.py": UNSAFE.rstrip() + "  # agentic-guard: ignore[IG001] Reviewed."}, []),
        "a low sink": ({"app.py": UNSAFE.replace("to: str, ", "").replace("send_email", "notify_me")}, []),
    },
)
def test_what_a_project_accepts_is_not_fixed(files, arguments):
    for name, text in {"app.py": UNSAFE, **files}.items():
        write(name, text)
    before = snapshot()
    assert "Nothing to fix" in fixed(*arguments).stderr
    assert snapshot() == before


def test_only_what_the_baseline_lacks_is_fixed():
    old = write("old.py", UNSAFE)
    CliRunner().invoke(app, ["scan", "--write-baseline", "baseline.json"])
    new = write("new.py", UNSAFE)
    fixed("--baseline", "baseline.json")
    assert (old.read_text(), new.read_text()) == (UNSAFE, GATED)


def test_an_excluded_file_is_not_edited():
    write("vendor/tools.py", OPENAI)
    write("app.py", "from vendor.tools import *", AGENT)
    assert "Its gate belongs in vendor/tools.py, which is excluded." in left("--exclude", "vendor")


def test_it_fixes_what_it_can_and_exits_1_for_the_rest():
    good = write("good.py", UNSAFE)
    write("hard.py", UNSAFE.replace("tool\ndef send", "tool(**options)\ndef send"))
    write("broken.py", "def (")
    result = fix("--write")
    assert (result.exit_code, good.read_text()) == (1, GATED)
    assert result.stderr.endswith("1 gap, which `agentic-guard scan` lists.\nFixed 1 of 2 findings in 1 file.\n")


@cases(
    "text, reason",
    {
        "it does not parse": ("(", "The edited code would not parse."),
        "it gates nothing": ("(strict_mode=True)", "A rescan shows that the usual gate would not clear it."),
        "it hides the tool": (" and unknown", "rescan"),
    },
)
def test_a_bad_edit_is_never_written(monkeypatch, text, reason):
    def flagged(target, code, node, option, resume):
        return [target.at_maker("Spoil it", code.wrap(node, "", text), resume)]

    monkeypatch.setattr(repairs.Target, "flagged", flagged)
    write("app.py", UNSAFE)
    assert reason in left()


def test_a_new_gap_costs_only_the_edits_nearest_to_it(monkeypatch):
    news = iter([[(None, "near/other.py", "a gap")], []])
    monkeypatch.setattr(rescans.Survey, "news", lambda *_: next(news))
    near, far = write("near/app.py", UNSAFE), write("far/app.py", UNSAFE)
    assert "With the usual gate, a rescan reports a gap." in said(fix("--write"))
    assert (near.read_text(), far.read_text()) == (UNSAFE, GATED)


def test_a_rescan_reads_only_the_agents_that_an_edit_can_reach(monkeypatch):
    read, do = [], workers.Worker.do
    monkeypatch.setattr(workers.Worker, "do", lambda self, task: read.append(task.files[0].name) or do(self, task))
    write("safe.py", GATED)
    write("unsafe.py", UNSAFE)
    fix()
    assert read == ["safe.py", "unsafe.py", "unsafe.py"]


def test_a_file_is_replaced_whole_and_keeps_its_mode():
    path = write("app.py", UNSAFE)
    path.chmod(0o750)
    with path.open() as reader:
        fixed()
        assert reader.read() == UNSAFE
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text()) == (0o750, GATED)
    assert list(Path().iterdir()) == [path]


def test_nothing_is_written_if_a_file_has_changed(monkeypatch):
    first, second = write("a.py", UNSAFE), write("b.py", UNSAFE)
    save = saving.save
    monkeypatch.setattr(saving, "save", lambda edits: (write("b.py", UNSAFE, "# Typed since."), save(edits)))
    result = fix("--write")
    assert (result.exit_code, first.read_text(), second.read_text()) == (2, UNSAFE, f"{UNSAFE}# Typed since.\n")
    assert "b.py has changed since it was read; nothing was written" in result.stderr


def test_nothing_is_written_if_the_disk_is_full(monkeypatch):
    def write_bytes(path, data):
        if path.name == "b.py":
            raise OSError(28, "No space left on device")
        path.write_text(data.decode())

    paths = [write("a.py", UNSAFE), write("b.py", UNSAFE)]
    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    result = fix("--write")
    assert "cannot write b.py: No space left on device; nothing was written" in result.stderr
    assert (result.exit_code, [each.read_text() for each in paths]) == (2, [UNSAFE, UNSAFE])
    assert sorted(Path().iterdir()) == paths


def test_a_scan_imports_neither_the_fix_nor_libcst():
    write("app.py", UNSAFE)
    command = [sys.executable, "-X", "importtime", "-m", "agentic_guard", "scan"]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert "agentic_guard.pipeline" in imports
    assert "agentic_guard.fix" not in imports
    assert "libcst" not in imports
