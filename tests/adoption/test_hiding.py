"""Code cannot leave a scan in silence by where it lies, or by a comment that was meant for something else."""

import pytest
from adopting import GAP, INBOX, QUIET, TOOLS, files, report, run, values, write
from scanning import cases
from typer.testing import CliRunner

from agentic_guard.cli import app

ACCEPT = "# agentic-guard: ignore[gap] reviewed"


@pytest.mark.parametrize("name", [".gitignore", "app/.gitignore", ".git/info/exclude"])
@pytest.mark.parametrize("target", [".", "app"])
def test_no_config_reads_no_ignore_file(name, target) -> None:
    write("app/main.py", TOOLS, QUIET)
    write("app/mail.py", TOOLS, INBOX)
    write(name, "mail.py")
    assert run(target, "--strict").exit_code == 0
    assert files(report(target, "--no-config")["findings"]) == ["app/mail.py"]
    assert "inbox" in CliRunner().invoke(app, ["inventory", target, "--no-config"]).stdout


@cases(
    "hidden, module, markers",
    {
        "a tests folder": ("tests/mail.py", "tests.mail", {}),
        "a test file": ("test_mail.py", "test_mail", {}),
        "an environment": ("lib/mail.py", "lib.mail", {"lib/pyvenv.cfg": ""}),
        "installed code": ("node_modules/mail.py", "node_modules.mail", {}),
        "a cache": ("__pycache__/mail.py", "__pycache__.mail", {}),
        "an ignored file": ("mail.py", "mail", {".gitignore": "mail.py"}),
        "an ignored src": ("src/mail.py", "mail", {".gitignore": "src/"}),
    },
)
def test_a_skipped_file_is_scanned_once_it_is_imported(hidden, module, markers) -> None:
    for name, text in markers.items():
        write(name, text)
    write(hidden, TOOLS, INBOX, "def test_it(): ...")
    write("main.py", TOOLS, QUIET)
    assert report()["findings"] == []
    write("main.py", f"import {module}", TOOLS, QUIET)
    assert files(report()["findings"]) == [hidden]
    assert report("--exclude", hidden)["findings"] == []
    assert report("main.py")["findings"] == []


def test_imports_are_followed_on_from_a_skipped_file() -> None:
    write("main.py", "from tests import first")
    write("tests/first.py", "from . import mail")
    write("tests/mail.py", TOOLS, INBOX)
    write("tests/unused.py", TOOLS, INBOX)
    assert files(report()["findings"]) == ["tests/mail.py"]


@cases(
    "folder, markers",
    {
        "virtualenv": ("app", ["pyvenv.cfg"]),
        "conda": ("app", ["conda-meta/history"]),
        "packages": ("site-packages", []),
        "framework": ("agents", ["function_schema.py", "run_context.py", "model_settings.py"]),
    },
)
def test_no_config_reports_a_folder_that_looks_installed(folder, markers) -> None:
    write("main.py", TOOLS, QUIET)
    write(f"{folder}/mail.py", TOOLS, INBOX)
    for name in markers:
        write(f"{folder}/{name}", "")
    assert (run("--strict").exit_code, run("--strict", "--no-config").exit_code) == (0, 3)
    assert values(report("--no-config")["diagnostics"], "file") == [folder]
    assert run("--strict", "--no-config", "--exclude", folder).exit_code == 0


def test_a_folder_that_looks_installed_is_scanned_when_named() -> None:
    write("app/pyvenv.cfg", "")
    write("app/mail.py", TOOLS, INBOX)
    found = report(".", "app", "--no-config")
    assert (files(found["findings"]), found["diagnostics"]) == (["app/mail.py"], [])


@pytest.mark.parametrize(("later", "kind"), [("print 'old'", "file"), ("import smolagents", "framework")])
def test_a_comment_on_one_statement_accepts_no_later_gap_of_its_file(later, kind) -> None:
    write("main.py", TOOLS, QUIET)
    write("host.py", TOOLS, f"{GAP}  {ACCEPT}")
    assert run("--strict").exit_code == 0
    write("host.py", TOOLS, f"{GAP}  {ACCEPT}", later)
    assert values(report()["diagnostics"], "kind") == [kind]
    write("host.py", ACCEPT, TOOLS, f"{GAP}  {ACCEPT}", later)
    assert run("--strict").exit_code == 0
