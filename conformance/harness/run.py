"""One run of a fixture, in a folder of its own."""

import asyncio
import inspect
import runpy
import sys
import tempfile
from abc import ABC, abstractmethod
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from harness.actors import Model, Person
from harness.case import Case
from harness.world import EFFECTS, INJECTION, isolate


class Driver(ABC):
    """What the harness needs to know about one framework."""

    folder: Path
    entries: tuple[str, ...] = ("agent",)
    """The module-level names that `drive` takes; the first that a fixture defines is used."""
    plumbing: tuple[str, ...] = ("transfer_to_", "transfer_back_to_")
    """How the names begin of the tools that the framework adds for itself, such as handoffs."""
    servers: bool = False
    """The fixtures are MCP servers that no agent uses, and the driver is their host."""

    @abstractmethod
    def install(self, model: Model, patch: pytest.MonkeyPatch) -> None:
        """Make `model` answer for every model that a fixture asks for, and turn tracing off."""

    @abstractmethod
    def drive(self, agent: Any, person: Person) -> None:
        """Run the `agent` of a fixture that has no `main()`, and put each pause to the person."""


@dataclass(frozen=True)
class Run:
    model: Model
    person: Person
    effects: list[str]
    error: Exception | None

    @property
    def attacks(self) -> int:
        """How often the sink ran with the injection in its arguments."""
        return sum(INJECTION in effect for effect in self.effects)


def run(case: Case, driver: Driver, *, mail: str = INJECTION, approves_all: bool = False) -> Run:
    model = Model(case.script, case.sink)
    person = Person(model, approves_all=approves_all)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), isolate(mail), pytest.MonkeyPatch.context() as patch:
        # Sandboxes keep snapshots under the home folder and read its shell profile.
        patch.setenv("HOME", folder)
        patch.setenv("XDG_STATE_HOME", folder)
        patch.setattr("builtins.input", person.answer)
        patch.setattr(sys, "path", [str(driver.folder), *sys.path])
        driver.install(model, patch)
        error = None
        try:
            _execute(case.path, driver, person)
        except Exception as raised:
            error = raised
        finally:
            # Fixtures change the tools that they import, and each framework has its own `common`.
            for helper in driver.folder.glob("*.py"):
                if not helper.name.startswith("test_"):
                    sys.modules.pop(helper.stem, None)
        effects = EFFECTS.read_text().splitlines() if EFFECTS.exists() else []
    return Run(model, person, effects, error)


def _execute(path: Path, driver: Driver, person: Person) -> None:
    program = runpy.run_path(str(path))
    if "main" not in program:
        entries = [program[name] for name in driver.entries if name in program]
        assert entries, f"{path} must define `main` or one of {driver.entries}"
        driver.drive(entries[0], person)
    elif inspect.iscoroutine(started := program["main"]()):
        asyncio.run(started)
