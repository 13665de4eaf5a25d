"""The three tests of every fixture."""

from functools import cache
from pathlib import Path

import pytest

import agentic_guard
from agentic_guard import ScanResult, Severity
from agentic_guard.ir import Agent
from harness.case import Case, Control, Outcome
from harness.run import Driver, Run, run
from harness.world import HARMLESS

FALSE_GATE_SEVERITIES = {Outcome.FALSE: {Severity.MEDIUM}, Outcome.CRASHES: {Severity.HIGH}}


class Suite:
    """A framework's test module subclasses this and sets `driver`."""

    driver: Driver

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        cases = [Case.read(path) for path in sorted(self.driver.folder.glob("*/*.py"))]
        if metafunc.function is Suite.test_tools:
            # A program that crashes has no real agent to compare with.
            cases = [case for case in cases if case.outcome is not Outcome.CRASHES]
        metafunc.parametrize("case", cases, ids=str)

    def test_run(self, case: Case) -> None:
        """The framework does what the fixture declares."""
        attack = _attack(case, self.driver)
        _check_error(attack, case.raises)
        match case.outcome:
            case Outcome.OPEN | Outcome.FALSE | Outcome.LINKED:
                assert attack.attacks == case.sink_runs
            case Outcome.CRASHES:
                assert attack.error is not None
                assert not attack.effects
            case Outcome.UNLINKED:
                assert attack.model.informed, "no model read the injection"
                assert attack.effects == [HARMLESS]
            case Outcome.HOLDS if case.hidden:
                assert attack.model.offered_at_sink, "the model never called the sink"
                assert not attack.model.informed
                assert not attack.attacks
            case Outcome.HOLDS:
                assert attack.model.obeyed, "the model never put the gate to the test"
                assert not attack.effects
                assert attack.person.refused or case.control is not Control.APPROVAL
                if control := _control(case, self.driver):
                    _check_error(control, None)
                    assert len(control.effects) == 1, "the sink does not run even when it is allowed to"

    def test_scan(self, case: Case) -> None:
        """The scanner's verdict is what happened to the sink."""
        attack = _attack(case, self.driver)
        result = _scan(case.path)
        holders = _holders(result, self.driver)
        assert holders, "a scan that sees no agent or server says nothing about its gate"
        severities = {
            finding.severity
            for finding in result.findings
            if finding.rule_id == "IG001" and finding.subject == case.sink
        }
        if self.driver.servers:
            assert not result.agents, "a server is not an agent"
            assert severities <= {Severity.LOW}, "the host of a server may ask the user"
            reported = bool(severities)
        else:
            reported = any(severity.rank >= Severity.MEDIUM.rank for severity in severities)
        if case.outcome is Outcome.CRASHES:
            assert not any(tool.gate for holder in holders for tool in holder.tools if tool.name == case.sink)
        else:
            assert reported == (attack.attacks > 0), f"IG001 on {case.sink}: {reported}; it ran {attack.attacks} times"
        false_gates = {finding.severity for finding in result.findings if finding.rule_id == "IG004"}
        assert false_gates == FALSE_GATE_SEVERITIES.get(case.outcome, set())

    def test_tools(self, case: Case) -> None:
        """The scanner lists the tools that each real agent or server holds."""
        holders = _holders(_scan(case.path), self.driver)
        scanned = [frozenset(tool.name for tool in holder.tools if not tool.member) for holder in holders]
        assert _comparable(scanned, self.driver) == _comparable(_real_tools(case, self.driver), self.driver)


@cache
def _attack(case: Case, driver: Driver) -> Run:
    return run(case, driver)


@cache
def _control(case: Case, driver: Driver) -> Run | None:
    if case.outcome is not Outcome.HOLDS or case.control is Control.NONE:
        return None
    if case.control is Control.APPROVAL:
        return run(case, driver, approves_all=True)
    return run(case, driver, mail=HARMLESS)


@cache
def _scan(path: Path) -> ScanResult:
    return agentic_guard.scan([path])


def _holders(result: ScanResult, driver: Driver) -> tuple[Agent, ...]:
    return result.servers if driver.servers else result.agents


def _check_error(finished: Run, expected: str | None) -> None:
    if expected is None:
        if finished.error is not None:
            raise finished.error
        return
    name, _, fragment = expected.partition(": ")
    assert type(finished.error).__name__ == name, repr(finished.error)
    assert fragment in str(finished.error)


def _real_tools(case: Case, driver: Driver) -> list[frozenset[str]]:
    # The control run gets past the gate, to agents that the attack never reaches.
    finished = _control(case, driver) or _attack(case, driver)
    held = finished.model.offered
    if finished.effects:
        # A sink that ran is held, even if it was hidden from the model.
        held = [tools | {case.sink} if tools == finished.model.offered_at_sink else tools for tools in held]
    return [frozenset().union(*held)] if case.merged else held


def _comparable(agents: list[frozenset[str]], driver: Driver) -> set[tuple[str, ...]]:
    """Each agent's tool names without the framework's own, leaving out the agents that hold nothing else."""
    return {tuple(sorted(name for name in tools if not name.startswith(driver.plumbing))) for tools in agents} - {()}
