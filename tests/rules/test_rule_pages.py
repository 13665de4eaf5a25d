"""The examples on each rule's page get the verdicts that the page gives them."""

import re
from pathlib import Path

import pytest

from agentic_guard import ScanResult, scan
from agentic_guard.rules.catalog import RULES

EXAMPLE_SEVERITIES = {
    "IG001": "high",
    "IG002": "high",
    "IG003": "high",
    "IG004": "medium",
    "IG005": "medium",
    "IG006": "high",
}

pytestmark = pytest.mark.parametrize("rule_id", RULES)


def section(rule_id: str, heading: str) -> str:
    return RULES[rule_id].page().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def scan_example(rule_id: str, heading: str, folder: Path) -> ScanResult:
    (code,) = re.findall(r"```python\n(.*?)```", section(rule_id, heading), re.DOTALL)
    (folder / "example.py").write_text(code, encoding="utf-8")
    return scan(folder)


def test_the_unsafe_example_is_reported(rule_id: str, tmp_path: Path) -> None:
    result = scan_example(rule_id, "Unsafe example", tmp_path)
    assert [each.severity for each in result.findings if each.rule_id == rule_id] == [EXAMPLE_SEVERITIES[rule_id]]
    assert result.diagnostics == ()


def test_the_safe_example_is_clean(rule_id: str, tmp_path: Path) -> None:
    result = scan_example(rule_id, "Safe example", tmp_path)
    assert [each.message for each in result.findings] == []
    assert result.clean


def test_the_page_agrees_with_the_catalog(rule_id: str) -> None:
    rule = RULES[rule_id]
    assert rule.page().startswith(f"# {rule.id}: {rule.name}\n\n{rule.summary}\n")
    assert [each for each in rule.severities if each not in section(rule_id, "Severity").lower()] == []


def test_the_page_has_no_relative_link(rule_id: str) -> None:
    """It is shown away from the repository, as the help of a SARIF rule."""
    assert re.findall(r"\]\((?!https://).*?\)", RULES[rule_id].page()) == []
