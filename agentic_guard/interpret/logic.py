"""Three-valued truth: True, False, or None for undecided."""

import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from agentic_guard.interpret.values import (
    UNNAMED,
    Bound,
    Class,
    Conditions,
    Const,
    Function,
    Instance,
    Map,
    Maybe,
    Module,
    OneOf,
    Operation,
    Seq,
    Symbol,
    Value,
    options,
)

Decide = Callable[[Value], bool | None]
"""Settles a test that the code alone leaves open."""

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda item, collection: item in collection,
}
BOOLEAN_OPERATORS = {*COMPARISONS, "and", "or", "not"}


def agree(answers: Iterable[bool | None]) -> bool | None:
    distinct = set(answers)
    return distinct.pop() if len(distinct) == 1 else None


def truth(value: Value, decide: Decide | None = None) -> bool | None:
    known: dict[tuple[Value, int], bool | None] = {}

    def of(part: Value, depth: int) -> bool | None:
        # Tests share their parts, so each is judged once.
        if (part, depth) not in known:
            known[part, depth] = _truth(part, decide, depth, of)
        return known[part, depth]

    return of(value, 12)


def _truth(value: Value, decide: Decide | None, depth: int, of: Callable[[Value, int], bool | None]) -> bool | None:
    match value:
        case Const(firm=True):
            return bool(value.value)
        case _ if not depth:
            return None
        case OneOf() | Maybe():
            return agree(of(option, depth - 1) for option in options(value))
        case Operation(operator="not"):
            inner = of(value.operands[0], depth - 1)
            return None if inner is None else not inner
        case Operation(operator="and" | "or"):
            decisive = value.operator == "or"
            answers = [of(operand, depth - 1) for operand in value.operands]
            return decisive if decisive in answers else agree(answers)
        case Instance() if _can_be_false(value.cls):
            pass
        case Function() | Bound() | Class() | Module() | Instance():
            return True
        # An empty collection stays undecided: code that has not run yet may fill it.
        case Seq() if any(type(item) is not Maybe for item in value.items):
            return True
        case Map() if value.entries and not value.spread:
            return True
    return decide(value) if decide else None


def _can_be_false(cls: Class) -> bool:
    is_collection = any(base.package in ("builtins", "collections") for base in cls.library_bases)
    return is_collection or bool(cls.find("__len__") or cls.find("__bool__"))


def possible(conditions: Conditions, decide: Decide) -> bool:
    """Whether a path with these conditions can be taken."""
    return all(truth(each.test, decide) in (None, each.outcome) for each in conditions)


def negate(value: Value) -> Value:
    return Const(not value.value, value.firm) if type(value) is Const else Operation(UNNAMED, "not", (value,))


def constants(collection: Value) -> list[Hashable] | None:
    """The members of a collection that holds nothing but constants."""
    if type(collection) is Map and not collection.computed and not collection.spread:
        return list(collection.entries)
    if type(collection) is Seq:
        members = [option for item in collection.items for option in options(item)]
        found = [each.value for each in members if type(each) is Const]
        return found if len(found) == len(members) else None
    return None


def compare(symbol: str, left: Value, right: Value) -> Value:
    if type(left) is Const and type(right) is Const:
        try:
            return Const(COMPARISONS[symbol](left.value, right.value), left.firm and right.firm)
        except TypeError:
            pass
    elif symbol == "==" and type(right) is Const and right.value is None:
        if not any(isinstance(each, Symbol | Const) for each in options(left)) and options(left):
            return Const(False)
    elif symbol == "in" and type(left) is Const and (members := constants(right)):
        certain = type(right) is Seq and all(type(item) is Const for item in right.items)
        return Const(left.value in members, left.firm and certain)
    return Operation(UNNAMED, symbol, (left, right))
