"""What type annotations say about values that the code does not show."""

import ast
from collections.abc import Iterator

from agentic_guard.interpret.machine import Frame, Machine
from agentic_guard.interpret.values import (
    UNNAMED,
    Class,
    Const,
    Member,
    Operation,
    Scope,
    Seq,
    Symbol,
    Value,
    options,
)
from agentic_guard.sources import Unit

_WRAPPERS = frozenset(["Optional", "Union", "Annotated", "Required", "NotRequired", "Final", "ClassVar"])
_COLLECTIONS = frozenset(["list", "List", "set", "Set", "Sequence", "tuple", "Tuple"])
_TEXTLESS = frozenset(
    [
        "int",
        "float",
        "bool",
        "Decimal",
        "Literal",
        "date",
        "datetime",
        "time",
        "timedelta",
        "UUID",
        "Enum",
        "StrEnum",
        "IntEnum",
        "PositiveInt",
    ]
)


def evaluate(m: Machine, node: ast.expr | None, unit: Unit, scope: Scope) -> Value | None:
    if node is None:
        return None
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isidentifier():
        node = ast.copy_location(ast.Name(node.value), node)
    with m.inside(Frame(unit, scope)):
        return m.evaluate(node)


def alternatives(annotation: Value | None) -> Iterator[Value]:
    """The types that an annotation allows, other than None."""
    for each in options(annotation):
        if type(each) is Operation:
            for operand in each.operands:
                yield from alternatives(operand)
        elif type(each) is Member and each.index and each.leaf in _WRAPPERS:
            inner = each.index.items if type(each.index) is Seq else [each.index]
            for argument in inner[:1] if each.leaf == "Annotated" else inner:
                yield from alternatives(argument)
        elif type(each) is not Const:
            yield each


def metadata(annotation: Value | None) -> list[Value]:
    """What follows the type in `Annotated[...]`."""
    found = (each.index for each in options(annotation) if type(each) is Member and each.leaf == "Annotated")
    return [marker for index in found if type(index) is Seq for marker in index.items[1:]]


def contents(annotation: Value | None) -> Iterator[Value]:
    """The same, with a list's item type in place of the list."""
    for each in alternatives(annotation):
        if type(each) is Member and each.index and each.leaf in _COLLECTIONS:
            for argument in each.index.items if type(each.index) is Seq else [each.index]:
                yield from contents(argument)
        else:
            yield each


def class_of(annotation: Value | None) -> Class | None:
    return next((each for each in alternatives(annotation) if type(each) is Class), None)


def library_name(annotation: Value | None) -> str:
    """The dotted name that a value of this type goes by."""
    names = (each.name for each in alternatives(annotation) if isinstance(each, Symbol))
    return next((name for name in names if not name.startswith(("builtins.", "typing", "collections."))), UNNAMED)


def is_textless(annotation: Value | None) -> bool:
    """Whether the type admits only numbers, dates or members of a fixed set."""
    types = list(contents(annotation))
    return bool(types) and all(
        any(isinstance(base, Symbol) and base.leaf in _TEXTLESS for base in _with_bases(each)) for each in types
    )


def _with_bases(annotation: Value) -> list[Symbol] | list[Value]:
    return annotation.library_bases if type(annotation) is Class else [annotation]
