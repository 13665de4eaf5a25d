"""Choosing which function to run next, of those that nothing has called."""

import ast
from collections import Counter

from agentic_guard.interpret.machine import Machine
from agentic_guard.interpret.names import required
from agentic_guard.interpret.values import Class, Function

Leftover = tuple[Function | Class, Class | None]
"""What to run, and the class on whose instance to run it."""


class Leftovers:
    """Callers go before what they call, so that a helper is seen with its real arguments."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._read = 0
        self._known: set[ast.AST] = set()
        self._waiting: dict[Leftover, frozenset[str]] = {}
        """With the names that each one mentions."""
        self._mentions: Counter[str] = Counter()

    def next(self) -> list[Leftover]:
        """Those that no other waiting function mentions; failing that, the one that is mentioned least."""
        self._refresh()
        ranked = sorted(self._waiting, key=self._rank)
        batch = [each for each in ranked if not self._mentions[each[0].name]] or ranked[:1]
        for each in batch:
            self._mentions.subtract(self._waiting.pop(each))
        return batch

    def _rank(self, leftover: Leftover) -> tuple[int, int, int]:
        subject, cls = leftover
        stage = 1 if isinstance(subject, Class) else 2 if cls else 0
        needs = len(required(subject)) if isinstance(subject, Function) else 0
        return self._mentions[subject.name], stage, needs

    def has_run(self, leftover: Leftover) -> bool:
        subject, cls = leftover
        if isinstance(subject, Class):
            return bool(subject.instances)
        # A base class's method can build another agent for each subclass.
        for_each_subclass = cls and len(required(subject)) == 1
        return ((subject.node, cls) if for_each_subclass else subject.node) in self._machine.ran

    def _refresh(self) -> None:
        defined = self._machine.defined
        for subject in defined[self._read :]:
            if subject.site.node in self._known or subject.site.unit.path not in self._machine.main_files:
                continue
            self._known.add(subject.site.node)
            if isinstance(subject, Class):
                self._add_class(subject)
            elif subject.owner is None:
                self._add((subject, None), subject)
        self._read = len(defined)
        for each in [each for each in self._waiting if self.has_run(each)]:
            self._mentions.subtract(self._waiting.pop(each))

    def _add_class(self, cls: Class) -> None:
        if cls.subclassed:
            return
        methods = {method.name: method for base in reversed(cls.mro) for method in base.methods}
        if initialiser := methods.pop("__init__", None):
            self._add((cls, None), initialiser)
        for method in methods.values():
            self._add((method, cls), method)

    def _add(self, leftover: Leftover, code: Function) -> None:
        if not self.has_run(leftover):
            nodes = list(ast.walk(code.node))
            names = {node.id for node in nodes if type(node) is ast.Name}
            names.update(node.attr for node in nodes if type(node) is ast.Attribute)
            self._waiting[leftover] = frozenset(names - {leftover[0].name})
            self._mentions.update(self._waiting[leftover])
