"""The interpreter's state: where it is, what it has recorded, and how much work it may still do."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct, field

from agentic_guard.interpret.logic import truth
from agentic_guard.interpret.values import (
    NOTHING,
    UNNAMED,
    Call,
    Class,
    Condition,
    Conditions,
    Entry,
    External,
    Function,
    Module,
    Scope,
    Site,
    Store,
    Symbol,
    Unknown,
    Value,
    member,
)
from agentic_guard.ir import Diagnostic
from agentic_guard.sources import Project, Unit

STEP_BUDGET = 400_000
"""For one statement of a module, or one function that is started from outside."""

Names = dict[str, Value]


class Halt(Exception):
    """In a rehearsal, the call that was being evaluated does not return."""


class Scenario(Protocol):
    """Assumptions under which a function is rehearsed."""

    def decide(self, test: Value) -> bool | None: ...

    def stops(self, call: Call) -> bool: ...


class Loop(Struct):
    breaks: list[Names] = field(default_factory=list)
    continues: list[Names] = field(default_factory=list)


class Frame(Struct):
    unit: Unit
    scope: Scope
    function: Function | None = None
    receiver: Value | None = None
    cls: Class | None = None
    """The class whose body is being run."""
    returns: list[Value] = field(default_factory=list)
    yields: list[Value] = field(default_factory=list)
    outer: dict[str, Scope] = field(default_factory=dict)
    """The scope of each `global` and `nonlocal` name."""
    loop: Loop | None = None


class Machine:
    def __init__(
        self,
        project: Project,
        is_framework: Callable[[str], bool],
        expressions: dict[type, Callable[[Machine, Any], Value]],
        statements: dict[type, Callable[[Machine, Any], bool]],
        apply: Callable[[Machine, Value, list[Value], Names, Site], Value],
    ) -> None:
        self.project = project
        self.is_framework = is_framework
        self._expressions = expressions
        self._statements = statements
        self._apply = apply

        self.frame: Frame
        self.entry = Entry()
        self.conditions: Conditions = ()
        self.stack: tuple[Site, ...] = ()
        self.active: list[tuple[Function, Value | None]] = []
        self.loops = 0
        self.scenario: Scenario | None = None
        self.is_described: Callable[[str], bool] | None = None
        """Whether the user's taxonomy says what a function of the project does, so that its body is not read."""
        self.forward: Callable[[Call], Value | None] = lambda call: None

        self.calls: list[Call] = []
        self.stores: list[Store] = []
        self.diagnostics: dict[Diagnostic, None] = {}
        self.framework_calls = 0

        self.modules: dict[Path, Module] = {}
        self.libraries: dict[str, External] = {}
        self._symbols: dict[str, Symbol] = {}
        self.main_files: set[Path] = set()
        self.defined: list[Function | Class] = []
        self.methods: dict[str, dict[ast.AST, Class]] = {}
        """The classes that define a method of each name."""
        self.ran: set[Hashable] = set()
        self.initialised: Counter[ast.AST] = Counter()
        self.speculative: dict[ast.AST, Entry] = {}

        self.steps = 0
        self.limit = STEP_BUDGET
        self.repeats: dict[Hashable, int] = {}

    def evaluate(self, node: ast.expr) -> Value:
        self.steps += 1
        return self._expressions[type(node)](self, node)

    def execute(self, body: list[ast.stmt]) -> bool:
        """Run a block, and say whether control can reach its end."""
        statements = self._statements
        try:
            for node in body:
                self.steps += 1
                if (handler := statements.get(type(node))) and not handler(self, node):
                    return False
        except Halt:
            return False
        return True

    def apply(self, callee: Value, args: list[Value], kwargs: Names, site: Site) -> Value:
        return self._apply(self, callee, args, kwargs, site)

    def site(self, node: ast.AST) -> Site:
        return Site(self.frame.unit, node)

    def truth(self, test: Value) -> bool | None:
        return truth(test, self.scenario.decide if self.scenario else None)

    def library(self, dotted: str) -> Symbol:
        if (symbol := self._symbols.get(dotted)) is None:
            parent, dot, name = dotted.rpartition(".")
            symbol = member(self.library(parent), name) if dot else self.libraries.setdefault(name, External(name))
            self._symbols[dotted] = symbol
        return symbol

    @property
    def time(self) -> int:
        return self.steps if self.entry.time is None else self.entry.time

    def since(self, born: Conditions) -> Conditions:
        """The conditions that have come into force since an object was made."""
        return () if born is self.conditions else tuple(each for each in self.conditions if each not in born)

    def assuming(self, test: Value, outcome: bool, evaluate: Callable[[], Value]) -> Value:
        """Evaluate something that happens only if a test goes one way."""
        before = self.conditions
        self.conditions = (*before, Condition(test, outcome))
        try:
            return evaluate()
        except Halt:
            return NOTHING
        finally:
            self.conditions = before

    def store(self, target: Value, key: Hashable, value: Value, site: Site) -> None:
        store = Store(target, key, value, site, self.conditions)
        self.stores.append(store)
        if isinstance(target, Symbol):
            target.stores = target.stores or []
            target.stores.append(store)

    @contextmanager
    def inside(self, frame: Frame) -> Iterator[None]:
        outer = getattr(self, "frame", frame)
        self.frame = frame
        try:
            yield
        finally:
            self.frame = outer

    @contextmanager
    def afresh(self, entry: Entry, site: Site) -> Iterator[None]:
        """Start from outside the code, with no conditions in force and a full budget."""
        saved = self.entry, self.conditions, self.stack, self.active, self.loops, self.repeats
        left = self.limit - self.steps
        self.entry, self.conditions, self.stack, self.active, self.loops = entry, (), (), [], 0
        self.repeats, self.limit = {}, self.steps + STEP_BUDGET
        try:
            yield
        except RecursionError:
            self.give_up(site, "the code nests too deeply")
        finally:
            self.entry, self.conditions, self.stack, self.active, self.loops, self.repeats = saved
            self.limit = self.steps + left

    def give_up(self, site: Site, reason: str, *operands: Value) -> Value:
        at = (self.stack[0] if self.stack else site).location
        self.diagnostics[Diagnostic(at.file, f"not fully analysed: {reason}", "budget", at.line, at.cell)] = None
        return Unknown(UNNAMED, reason, operands)
