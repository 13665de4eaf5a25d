"""The interpreter as the rest of the analyzer sees it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from agentic_guard.interpret import annotations, calls, expressions, modules, objects, statements, stdlib
from agentic_guard.interpret.leftovers import Leftover, Leftovers
from agentic_guard.interpret.machine import Frame, Halt, Machine, Names, Scenario
from agentic_guard.interpret.values import (
    NOTHING,
    UNNAMED,
    Bound,
    Call,
    Class,
    Entry,
    Function,
    Input,
    Instance,
    Module,
    Site,
    Store,
    Value,
    join,
    options,
    weaken,
)
from agentic_guard.ir import Diagnostic
from agentic_guard.sources import Project

MAX_STARTS = 300
"""How often one function is called from outside. A callback that builds its own agent again would never end."""


class Parameter(Struct, frozen=True):
    name: str
    site: Site
    annotation: Value | None
    default: Value | None

    def input(self, kind: str, label: str | None = None, owner: object = None) -> Input:
        name = annotations.library_name(self.annotation)
        return Input(name, kind, label or self.name, self.site, self.annotation, owner)


class Run(Struct, frozen=True):
    """What one call of a function did."""

    result: Value
    calls: Sequence[Call]
    stores: Sequence[Store]
    returns: bool
    """False if a rehearsal ends in an exception on every path."""


def function_of(value: Value | None) -> Function | None:
    """The project's function behind a method, a partial, a decorator or a callable object."""
    for each in options(value):
        match each:
            case Function():
                return each
            case Bound():
                inner: Value | None = each.callee
            case Call():
                inner = each.wraps
            case Instance():
                inner = each.cls.find("__call__")
            case _:
                inner = None
        if type(inner) is not Instance and (found := function_of(inner)):
            return found
    return None


class Trace:
    """The library calls that a group of modules makes, and a way to run more of its code."""

    def __init__(self, project: Project, files: Iterable[Path], is_framework: Callable[[str], bool]) -> None:
        self.project = project
        self._machine = Machine(project, is_framework, expressions.HANDLERS, statements.HANDLERS, calls.apply)
        self._machine.main_files.update(files)
        self._leftovers = Leftovers(self._machine)
        self._field_types: dict[tuple[Class, Hashable], Value | None] = {}
        self._starts: Counter[Site] = Counter()
        self.calls = self._machine.calls
        self.stores = self._machine.stores
        self.libraries = self._machine.libraries

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(self._machine.diagnostics)

    @property
    def steps(self) -> int:
        return self._machine.steps

    def forward(self, inner: Callable[[Call], Value | None]) -> None:
        """Say which library calls run a function of the project. `inner` gives it with its arguments bound."""
        earlier = self._machine.forward
        self._machine.forward = lambda call: earlier(call) or inner(call)

    def describe(self, is_described: Callable[[str], bool]) -> None:
        """Say which of the project's functions, by dotted name, to take as a library's."""
        self._machine.is_described = is_described

    def module(self, path: Path) -> Module:
        """Run a module, unless it has run."""
        return modules.load(self._machine, path)

    def script(self, path: Path) -> Module:
        """Run a module that is started as a program, with its main block."""
        self._machine.main_files |= {path}
        return self.module(path)

    def find_script(self, near: Site, name: str) -> Path | None:
        """A file that code names; a notebook may have written it."""
        written = near.unit.path.parent / name
        return written if written in self._machine.modules else self.project.find(near.unit.path, name)

    def text(self, name: str, near: Site) -> str | None:
        """The contents of the nearest file of that name."""
        path = self.project.find(near.unit.path, name)
        return self.project.read_text(path) if path else None

    def config(self, name: str, near: Site) -> Value | None:
        return stdlib.read_config(self._machine, name, near)

    def call(
        self,
        callee: Value,
        args: Sequence[Value] = (),
        kwargs: Names | None = None,
        *,
        time: int | None = None,
        scenario: Scenario | None = None,
    ) -> Run:
        """Call a function of the project, seeing a notebook's names as they were at `time`.

        With a scenario it is a rehearsal: the scenario settles open tests, and the trace keeps nothing.
        """
        function = function_of(callee)
        if function is None:
            return Run(NOTHING, (), (), returns=True)
        self._starts[function.site] += scenario is None
        if self._starts[function.site] > MAX_STARTS:
            result = self._machine.give_up(function.site, "a callback is started too often", *args)
            return Run(result, (), (), returns=True)
        return self._start(
            Entry(time), function, lambda m: m.apply(callee, [*args], kwargs or {}, function.site), scenario
        )

    def _start(
        self, entry: Entry, subject: Function | Class, run: Callable[[Machine], Value], scenario: Scenario | None = None
    ) -> Run:
        m = self._machine
        first_call, first_store, outer = len(m.calls), len(m.stores), m.scenario
        result: Value = NOTHING
        returns, m.scenario = True, scenario
        with m.inside(Frame(subject.site.unit, subject.scope)), m.afresh(entry, subject.site):
            try:
                result = run(m)
            except Halt:
                returns = False
        m.scenario = outer
        made, stored = m.calls[first_call:], m.stores[first_store:]
        if scenario:
            # A module that the rehearsal imported has run for good.
            m.calls[first_call:] = [call for call in made if call.entry is not entry]
            del m.stores[first_store:]
        return Run(result, [call for call in made if call.entry is entry], stored, returns)

    def attribute(self, value: Value, name: str) -> Value | None:
        """A field or method of a project's object, if it has one."""
        if type(value) is not Instance or (name not in value.fields and value.cls.find(name) is None):
            return None
        return self._start(Entry(), value.cls, lambda m: objects.attribute(m, value, name, value.site)).result

    def parameters(self, callee: Value) -> list[Parameter]:
        """The parameters that a caller has still to fill."""
        function = function_of(callee)
        if function is None:
            return []
        filled, named = 0, set[str]()
        inner: Value | None = next(each for each in options(callee) if function_of(each))
        while isinstance(inner, Bound | Call | Instance):
            if isinstance(inner, Bound):
                filled, named, inner = filled + len(inner.args), named | inner.kwargs.keys(), inner.callee
            else:
                filled, inner = filled + isinstance(inner, Instance), getattr(inner, "wraps", None)
        function = function.wrapped or function
        signature = function.node.args
        return [
            Parameter(
                each.arg,
                Site(function.unit, each),
                annotations.evaluate(self._machine, each.annotation, function.unit, function.scope),
                function.defaults.get(each.arg),
            )
            for each in [*signature.posonlyargs, *signature.args][filled:] + signature.kwonlyargs
            if each.arg not in named
        ]

    @staticmethod
    def encloses(function: Function, site: Site) -> bool:
        line = getattr(site.node, "lineno", 0)
        return site.unit is function.unit and function.node.lineno <= line <= (function.node.end_lineno or 0)

    @staticmethod
    def size(callee: Value) -> int:
        """How many lines a function has."""
        function = function_of(callee)
        return (function.node.end_lineno or 0) - function.node.lineno if function else 0

    def field_type(self, annotation: Value | None, path: Sequence[Hashable]) -> Value | None:
        """The declared type of `value.a.b`, given that of the value, as far down the path as it is known."""
        for key in path:
            cls = next((each for each in annotations.contents(annotation) if type(each) is Class), None)
            if cls and isinstance(key, str) and key in cls.annotations:
                if (cls, key) not in self._field_types:
                    owner, node = cls.annotations[key]
                    self._field_types[cls, key] = annotations.evaluate(
                        self._machine, node, owner.site.unit, owner.scope
                    )
                annotation = self._field_types[cls, key]
        return annotation

    def run_leftovers(self) -> Iterator[None]:
        """Run each function that nothing has called, pausing after each so that its calls can be read."""
        while batch := self._leftovers.next():
            for leftover in batch:
                if not self._leftovers.has_run(leftover):
                    self._run_leftover(leftover)
                    yield

    def _run_leftover(self, leftover: Leftover) -> None:
        subject, cls = leftover
        callee: Value = subject
        if cls and isinstance(subject, Function) and subject.binding != "static":
            if not cls.instances:
                self._run_leftover((cls, None))
            callee = Bound(subject, (cls.instances[-1] if cls.instances and subject.binding != "class" else cls,))
        signature = Bound(subject.find("__init__") or NOTHING, (subject,)) if isinstance(subject, Class) else callee
        kwargs = {each.name: self._made_up(each) for each in self.parameters(signature)}
        if isinstance(subject, Class) and not subject.find("__init__"):
            fields = (name for name in subject.annotations if subject.find(name) is None)
            kwargs = {name: Input(UNNAMED, "unseen", name, subject.site) for name in fields}
        entry = Entry(subject.time if isinstance(subject, Function) else None)
        if kwargs:
            self._machine.speculative[subject.site.node] = entry
        self._start(entry, subject, lambda m: m.apply(callee, [], kwargs, subject.site))

    @staticmethod
    def _made_up(parameter: Parameter) -> Value:
        cls = annotations.class_of(parameter.annotation)
        if cls and cls.instances:
            return join(cls.instances[-3:])
        return join([parameter.input("unseen"), parameter.default and weaken(parameter.default)])
