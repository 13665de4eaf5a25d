"""`agentic-guard explain`."""

import io
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agentic_guard.cli import app
from agentic_guard.cli.markdown import render
from agentic_guard.rules.catalog import RULES

PAGES = Path(__file__).parents[2] / "docs/rules"


@pytest.mark.parametrize(
    ("given", "rule"), [*((each, each) for each in RULES), ("ig002", "IG002"), ("IG001-high", "IG001")]
)
def test_a_pipe_gets_the_page_of_the_docs(given, rule):
    result = CliRunner().invoke(app, ["explain", given])
    assert (result.exit_code, result.stdout) == (0, (PAGES / f"{rule}.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("given", ["IG999", "", "../cli", "IG001-huge"])
def test_an_unknown_rule_gets_the_list(given):
    result = CliRunner().invoke(app, ["explain", given])
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"unknown rule `{given}`; the rules are IG001 (Confused deputy), IG002" in result.stderr


@pytest.mark.parametrize("columns", [40, 80, 200])
@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_terminal_gets_it_laid_out_with_nothing_cut(rule, columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    render(rule.page(), screen := io.StringIO())
    text = screen.getvalue()
    assert "How to fix" in text
    assert "## " not in text
    assert "\N{HORIZONTAL ELLIPSIS}" not in text
    assert max(map(len, text.splitlines())) <= min(columns, 100)
