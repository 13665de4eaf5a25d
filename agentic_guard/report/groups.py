"""Findings as people read them: an agent's findings of one rule together."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from agentic_guard.results import Finding

T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    """The items that share a key, in order of first appearance."""
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.severity.rank)


def by_agent_and_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The worst group first, and in each group the worst finding."""
    return grouped(worst_first(findings), lambda finding: (finding.agent_location, finding.rule_id))
