"""Each unsafe fixture gives exactly these findings, and its safe twin is clean."""

from pathlib import Path

import pytest

from agentic_guard import scan
from agentic_guard.rules.catalog import RULES

FIXTURES = Path(__file__).parents[2] / "fixtures"

# Rule, severity and place. A place is a line, or a notebook's cell and line.
EXPECTED = {
    "ig001/digest_unsafe.py": [("IG001", "low", 18)],
    "ig001/handoff_unsafe.py": [("IG001", "critical", 21)],
    "ig001/inbox_unsafe.py": [("IG001", "high", 38)],
    "ig001/mcp_files_unsafe.py": [*[("IG001", "medium", 12)] * 4, ("IG005", "medium", 12)],
    "ig001/ops_graph_unsafe.py": [("IG001", "critical", 27), ("IG003", "high", 16)],
    "ig001/outreach_unsafe.py": [("IG001", "high", 23)],
    "ig001/research_unsafe.ipynb": [("IG001", "medium", (3, 2))],
    "ig002/callable_unsafe.py": [("IG002", "high", 13)],
    "ig002/command_line_unsafe.py": [("IG002", "medium", 12)],
    "ig002/factory_unsafe.py": [("IG002", "medium", 10)],
    "ig002/web_graph_unsafe.py": [("IG002", "high", 18)],
    "ig003/balance_unsafe.py": [("IG003", "medium", 11)],
    "ig003/calculator_unsafe.py": [("IG003", "high", 10)],
    "ig003/history_unsafe.py": [("IG003", "high", 9)],
    "ig003/manual_unsafe.py": [("IG003", "medium", 14)],
    "ig003/stock_unsafe.py": [("IG003", "medium", 14)],
    "ig004/breakpoint_unsafe.py": [("IG004", "high", 11)],
    "ig004/confirm_argument_unsafe.py": [("IG004", "medium", 8)],
    "ig004/ignored_answer_unsafe.py": [("IG004", "medium", 13)],
    "ig004/late_pause_unsafe.py": [("IG004", "medium", 14)],
    "ig004/misspelt_key_unsafe.py": [("IG004", "medium", 11)],
    "ig004/stop_at_tools_unsafe.py": [("IG004", "medium", 18)],
    "ig005/accounts_unsafe.py": [("IG005", "medium", 23), ("IG003", "low", 20)],
    "ig005/links_unsafe.py": [("IG005", "medium", 15), ("IG003", "low", 12)],
    "ig006/postcode_unsafe.py": [("IG006", "high", 9)],
}


@pytest.fixture(autouse=True)
def in_fixtures(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(FIXTURES)


def twin(name: str) -> str:
    return name.replace("_unsafe", "_safe")


@pytest.mark.parametrize("name", EXPECTED)
def test_an_unsafe_fixture(name: str) -> None:
    result = scan(name)
    found = [
        (each.rule_id, each.severity, at.line if at.cell is None else (at.cell, at.line))
        for each in result.findings
        for at in [each.location]
    ]
    assert found == EXPECTED[name]
    assert {each.location.file for each in result.findings} == {name}
    assert result.diagnostics == ()


@pytest.mark.parametrize("name", [twin(name) for name in EXPECTED])
def test_a_safe_twin(name: str) -> None:
    result = scan(name)
    assert [each.message for each in result.findings] == []
    assert result.clean


def test_every_fixture_and_rule_is_listed() -> None:
    assert {path.as_posix() for path in Path().glob("*/*safe.*")} == {*EXPECTED, *map(twin, EXPECTED)}
    assert {name.partition("/")[0].upper() for name in EXPECTED} == set(RULES)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("ig001/handoff_unsafe.py", [9, 22, 21, 17]),
        ("ig001/outreach_unsafe.py", [22, 26, 23, 12]),
        ("ig002/web_graph_unsafe.py", [30, 18]),
    ],
)
def test_a_trace_shows_each_hop(name: str, lines: list[int]) -> None:
    (finding,) = scan(name).findings
    assert [step.location.line for step in finding.trace] == lines


def test_no_fix_advises_a_gate_that_does_not_hold() -> None:
    result = scan(".")
    tools = {tool.name for agent in result.agents for tool in agent.tools}
    wrong = ["StopAtTools(", *(f'interrupt_before=["{name}"]' for name in tools)]
    assert result.findings
    assert [each.fix_hint for each in result.findings if any(text in each.fix_hint for text in wrong)] == []
