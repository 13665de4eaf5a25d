"""`agentic-guard fix`, proven on the real framework."""

import ast
import re
import shutil
from contextlib import AbstractAsyncContextManager, nullcontext
from copy import copy
from pathlib import Path
from runpy import run_path
from textwrap import dedent
from typing import Any
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

import agentic_guard
from agentic_guard.cli import app
from harness.actors import Person
from harness.case import Case, Outcome
from harness.run import Driver, Run, run
from harness.world import EFFECTS, HARMLESS, INJECTION


class FixSuite:
    """A framework's test module subclasses this, and names fixtures whose sink runs, or that crash."""

    driver: Driver
    fixtures: tuple[str, ...]
    ended_by_refusal: tuple[str, ...] = ()
    """Those whose gate cannot tell the model of a refusal."""

    def connected(self, names: dict[str, Any]) -> AbstractAsyncContextManager:
        """What the app with these names does around its runs anyway, such as starting its MCP servers."""
        return nullcontext()

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        metafunc.parametrize("fixture", self.fixtures)

    def test_fix(self, fixture: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
        driver = copy(self.driver)
        driver.folder = shutil.copytree(self.driver.folder, tmp_path / self.driver.folder.name)
        for shared in self.driver.folder.parent.glob("mail*.py"):
            shutil.copy(shared, tmp_path)
        shutil.copytree(Path(__file__).parent, tmp_path / "harness")
        monkeypatch.chdir(tmp_path)
        case = Case.read(driver.folder / f"{fixture}.py")
        unsafe = run(case, driver)
        assert unsafe.error if case.outcome is Outcome.CRASHES else unsafe.attacks

        fixed = CliRunner().invoke(app, ["fix", "--write", str(case.path)])
        assert fixed.exit_code == 0, fixed.output
        rescan = agentic_guard.scan(case.path)
        assert rescan.complete, rescan.diagnostics
        assert not [each for each in rescan.findings if each.rule_id in ("IG001", "IG004") and each.severity != "low"]

        lines = dedent(re.search(r"(?m)^ {6}\S.*\n(?:(?: {6}.*)?\n)*", fixed.stderr)[0])
        refused, said = self._resumed(case, driver, lines, approves_all=False)
        assert refused.model.obeyed
        assert refused.person.refused
        assert not refused.effects
        assert said or fixture in self.ended_by_refusal, "the run did not go on after the refusal"

        approved, said = self._resumed(case, driver, lines, approves_all=True)
        assert [INJECTION in each for each in approved.effects] == [True]
        # `StopAtTools` ends a run with what the sink returns.
        assert said == "Sent." or HARMLESS in said, "the run did not come to its end"

    def _resumed(self, case: Case, driver: Driver, lines: str, *, approves_all: bool) -> tuple[Run, str]:
        """Run the printed lines in the place of the driver's loop, or of the fixture's `main`."""
        names: dict[str, Any] = {}
        waits: list[bool] = []
        answer = Person.answer

        def watched(person: Person, question: str = "") -> str:
            waits.append(not EFFECTS.exists())
            return answer(person, question)

        async def execute() -> None:
            async with self.connected(names):
                await (eval(compile(lines, "resume", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names) or _nothing())

        def program(path: str) -> dict[str, Any]:
            from common import REQUEST

            names.update(run_path(path), request=REQUEST)
            return {"main": execute}

        with patch.object(Person, "answer", watched), patch("runpy.run_path", program):
            finished = run(case, driver, approves_all=approves_all)
        if finished.error:
            raise finished.error
        assert waits[:1] == [True], "the sink did not wait for a person"
        return finished, _text(names["result"])


async def _nothing() -> None:
    pass


def _text(result: Any) -> str:
    """The answer that ends a run, whichever framework returned it. Empty if the run has not ended."""
    if isinstance(result, dict) and "output" not in result:
        last = result["messages"][-1]
        return "" if last.type != "ai" or last.tool_calls else last.content
    if isinstance(result, list):
        return "" if result.get_request_info_events() else str(result.get_outputs()[-1])
    return str(getattr(result, "final_output", result) or "")
