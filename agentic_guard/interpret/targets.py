"""Giving values to the targets of assignments and loops."""

import ast
from collections.abc import Iterator

from agentic_guard.interpret import containers, names, objects
from agentic_guard.interpret.machine import Machine
from agentic_guard.interpret.values import UNNAMED, Condition, Const, Instance, Maybe, Seq, Unknown, Value, join

MAX_ROUNDS = 32


def assign(m: Machine, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name():
            names.bind(m, target.id, value)
        case ast.Attribute():
            objects.set_attribute(m, m.evaluate(target.value), target.attr, value, m.site(target))
        case ast.Subscript():
            objects.set_item(m, m.evaluate(target.value), m.evaluate(target.slice), value, m.site(target))
        case ast.Tuple() | ast.List():
            starred = False
            for position, each in enumerate(target.elts):
                if isinstance(each, ast.Starred):
                    starred = True
                    rest = containers.items(value)
                    is_exact = type(value) is Seq and value.exact
                    end = len(rest) + position + 1 - len(target.elts)
                    assign(
                        m, each.value, Seq(rest[position:end] if is_exact else containers.distinct(rest), m.conditions)
                    )
                else:
                    index = Const(position - len(target.elts) if starred else position)
                    assign(m, each, objects.item(m, value, index, m.site(each)))


def rounds(m: Machine, iterable: Value) -> Iterator[Value]:
    """The value for each round of a loop, with the round's conditions in force.

    A short sequence is unrolled; a long one gets one round with all its items at once.
    """
    if type(iterable) is Instance and (method := iterable.cls.find("__iter__")):
        iterable = m.apply(method, [iterable], {}, iterable.site)
    items = containers.items(iterable)
    if len(items) > MAX_ROUNDS or (items and m.steps > m.limit):
        items = [Maybe(join(items))]
    before = m.conditions
    for item in items:
        # A rehearsal is about the one item that matters, so an open-ended loop has exactly that round.
        if type(item) is Maybe and (item.conditions or not m.scenario):
            m.conditions = (*before, *(item.conditions or [Condition(Unknown(UNNAMED, "another round"))]))
        yield item.value if type(item) is Maybe else item
        m.conditions = before
