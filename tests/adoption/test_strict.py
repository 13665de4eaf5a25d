"""Exit codes, and what the terminal is told."""

import json
from pathlib import Path

import pytest
from adopting import GAP, INBOX, PROMPT, QUIET, TOOLS, error, report, run, values, write
from scanning import cases

from agentic_guard.report import Format


@pytest.mark.parametrize("form", Format)
@cases(
    "parts, usual, strict",
    {
        "clean": ([QUIET], 0, 0),
        "under the threshold": ([PROMPT], 0, 0),
        "a gap": ([GAP], 0, 3),
        "no agent": ([], 0, 3),
        "a finding beats a gap": ([GAP, INBOX], 1, 1),
    },
)
def test_the_exit_code_is_the_same_in_every_format(parts, usual, strict, form) -> None:
    write("app.py", TOOLS, *parts)
    assert (run("-f", form).exit_code, run("-f", form, "--strict").exit_code) == (usual, strict)


@pytest.mark.parametrize(("text", "cause"), [(GAP, "1 gap that no exclude"), ("", "no agent or server was found")])
def test_strict_says_why_it_failed(text, cause) -> None:
    write("app.py", TOOLS, text)
    assert run("--strict", "-f", "sarif").stderr.startswith(f"Failed by --strict: {cause}")


def test_an_exclude_accepts_a_gap() -> None:
    write("app.py", TOOLS, QUIET)
    write("old.py", "print 'old'")
    assert (run("--strict").exit_code, run("--strict", "--exclude", "old.py").exit_code) == (3, 0)


def test_a_saved_report_leaves_a_summary_on_stderr() -> None:
    write("app.py", TOOLS, INBOX)
    outcome = run("-f", "sarif", "-o", "out.sarif")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert outcome.stderr.splitlines() == [
        "At risk: 1 file, 1 agent, 2 tools, 1 finding (1 high), 0 not analysed.",
        "The report is in out.sarif.",
    ]
    assert json.loads(Path("out.sarif").read_bytes())["version"] == "2.1.0"


def test_a_server_alone_is_something_found() -> None:
    write(
        "app.py", "from fastmcp import FastMCP", 'sums = FastMCP("sums")', "@sums.tool", "def add(a, b): return a + b"
    )
    outcome = run("--strict")
    assert outcome.exit_code == 0
    assert outcome.stdout == "Clean: 1 file, 0 agents, 1 server, 1 tool, 0 findings, 0 not analysed.\n"
    found = report()
    assert (found["agents"], values(found["servers"][0]["tools"], "name")) == ([], ["add"])
    assert "no-agent" not in run("-f", "sarif").stdout


@pytest.mark.parametrize("name", ["app.py", "agentic-guard.toml", "base.json", "own.yaml"])
def test_a_report_never_replaces_what_a_scan_reads(name) -> None:
    write("app.py", TOOLS, INBOX)
    run("--write-baseline", "base.json")
    write("own.yaml", "harmless: []")
    write("agentic-guard.toml", 'baseline = "base.json"', 'taxonomy = ["own.yaml"]')
    before = Path(name).read_bytes()
    assert "another name" in error("-o", f"./{name}")
    assert Path(name).read_bytes() == before
