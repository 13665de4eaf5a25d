"""Abstract values. Each points at the values that it was made from, so together they are the provenance graph."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from agentic_guard.ir import Location
from agentic_guard.sources import Unit

MAX_OPTIONS = 48
MAX_NAME = 240
UNNAMED = "?"
ANY = ...
"""The key of an item whose index is not known."""


# A struct is made in a third of the time of a dataclass. Values are not structs, which slow `isinstance` down.
class Site(Struct, frozen=True):
    unit: Unit
    node: ast.AST

    @property
    def location(self) -> Location:
        return self.unit.locate(self.node)


class Value:
    __slots__ = ()


class Condition(Struct, eq=False):
    """An undecided test, and the way that it went on this path."""

    test: Value
    outcome: bool = True


Conditions = tuple[Condition, ...]


@dataclass(slots=True, eq=False)
class Const(Value):
    value: Hashable
    firm: bool = True
    """False where code that has not run yet may change it, so that no branch is pruned on it."""


@dataclass(slots=True, eq=False)
class Text(Value):
    """A string made of these parts, in order."""

    parts: tuple[Value, ...]
    site: Site


@dataclass(slots=True, eq=False)
class Seq(Value):
    """A list, tuple, set or generator."""

    items: list[Value]
    born: Conditions = ()
    places: dict[Value, Site] = field(default_factory=dict)
    """Where each item was written into a list."""
    live: Seq | None = None
    """The list that this one is a snapshot of."""
    generator: bool = False
    is_tuple: bool = False

    @property
    def exact(self) -> bool:
        return not any(type(item) is Maybe for item in self.items)


@dataclass(slots=True, eq=False)
class Map(Value):
    entries: dict[Hashable, Value]
    site: Site | None = None
    born: Conditions = ()
    computed: list[tuple[Value, Value]] = field(default_factory=list)
    """Entries whose keys are not constants."""
    spread: list[Value] = field(default_factory=list)
    """Opaque mappings that supply the other keys."""


@dataclass(slots=True, eq=False)
class Maybe(Value):
    """An item that a collection holds only under these conditions, and then any number of times."""

    value: Value
    conditions: Conditions = ()


@dataclass(slots=True, eq=False)
class OneOf(Value):
    options: tuple[Value, ...]


class Scope(Struct, eq=False):
    names: dict[str, Value]
    parent: Scope | None
    module: Module


@dataclass(slots=True, eq=False)
class Module(Value):
    path: Path
    scope: Scope = field(init=False)
    running: bool = False
    stars: list[str] = field(default_factory=list)
    """Libraries that it imports `*` from."""
    awaited: dict[str, Slot] = field(default_factory=dict)
    """Names that an import cycle asked for before they were bound."""
    setters: dict[str, list[Function]] = field(default_factory=dict)
    """The functions that declare each name `global`."""
    shared: dict[str, Value] = field(default_factory=dict)
    """What those functions assigned."""
    cells: list[tuple[int, dict[str, Value]]] = field(default_factory=list)
    """A notebook's names after each cell, with the time."""

    def __post_init__(self) -> None:
        self.scope = Scope({}, None, self)


@dataclass(slots=True, eq=False)
class Function(Value):
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    unit: Unit
    scope: Scope
    name: str
    defaults: dict[str, Value]
    time: int
    owner: Class | None = None
    binding: Literal["instance", "class", "static", "property"] = "instance"
    wrapped: Function | None = None
    """The function whose name and signature it took through `functools.wraps`."""
    doc: str = ""

    @property
    def site(self) -> Site:
        return Site(self.unit, self.node)


@dataclass(slots=True, eq=False)
class Bound(Value):
    """A callable with some arguments filled in: a method of an object, or a partial."""

    callee: Value
    args: tuple[Value, ...]
    kwargs: dict[str, Value] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Class(Value):
    name: str
    site: Site
    scope: Scope
    doc: str
    mro: list[Class] = field(default_factory=list)
    library_bases: list[Symbol] = field(default_factory=list)
    attributes: dict[str, Value] = field(default_factory=dict)
    annotations: dict[str, tuple[Class, ast.expr]] = field(default_factory=dict)
    """Declared fields in order, inherited ones first, each with the class that declares it."""
    methods: list[Function] = field(default_factory=list)
    setters: dict[str, list[Function]] = field(default_factory=dict)
    """The methods other than `__init__` that assign each field."""
    instances: list[Instance] = field(default_factory=list)
    subclassed: bool = False

    def find(self, name: str, after: Class | None = None) -> Value | None:
        start = self.mro.index(after) + 1 if after in self.mro else 0
        return next((each.attributes[name] for each in self.mro[start:] if name in each.attributes), None)


@dataclass(slots=True, eq=False)
class Instance(Value):
    cls: Class
    site: Site
    fields: dict[str, Value] = field(default_factory=dict)
    base: Call | None = None
    """The call of its library base class."""
    later: dict[str, Slot] = field(default_factory=dict)
    """What other methods put into a field of text after it was first read."""


class Store(Struct, frozen=True):
    target: Value
    key: Hashable
    value: Value
    site: Site
    conditions: Conditions


@lru_cache(maxsize=4096)
def _ends(dotted: str) -> tuple[str, str]:
    return dotted.partition(".")[0], dotted.rpartition(".")[2]


@dataclass(slots=True, eq=False)
class Symbol(Value):
    """A value whose contents are not known."""

    name: str
    """Its dotted name from the import on, without brackets. It starts with `?` if it is from no library."""
    members: dict[Hashable, Member] | None = field(default=None, kw_only=True)
    stores: list[Store] | None = field(default=None, kw_only=True)
    leaf: str = field(init=False)
    package: str = field(init=False)

    def __post_init__(self) -> None:
        self.package, self.leaf = _ends(self.name)

    def stored(self, key: Hashable) -> list[Store]:
        return [store for store in self.stores if store.key == key] if self.stores else []


@dataclass(slots=True, eq=False)
class External(Symbol):
    """A library's top package."""


@dataclass(slots=True, eq=False)
class Member(Symbol):
    """An attribute or an item of a symbol."""

    parent: Symbol
    key: Hashable
    site: Site | None = None
    index: Value | None = None
    """What was in the brackets, where that is no constant."""


class Entry(Struct, eq=False):
    """One start of the interpreter: a module, a callback, or a function that nothing calls."""

    time: int | None = None
    """The moment whose notebook names it sees; None for the present."""
    superseded: bool = False
    """It ran on made-up arguments, and a real caller has turned up since."""
    guessed: bool = False
    """It took a method of an unknown value for that of the one class that has it."""


@dataclass(slots=True, eq=False)
class Call(Symbol):
    """A call of a symbol, and its result."""

    callee: Symbol
    args: tuple[Value, ...]
    kwargs: dict[str, Value]
    site: Site
    conditions: Conditions
    stack: tuple[Site, ...]
    """The calls of project functions that led here, outermost first."""
    entry: Entry
    time: int
    spread: tuple[Value, ...] = ()
    """Opaque `**` arguments."""
    owner: Instance | None = None
    """The instance of a project's subclass that this call initialises."""
    wraps: Value | None = None
    """The function that it decorates."""
    variable: str | None = None
    """The first name that it was assigned to."""

    @property
    def receiver(self) -> Symbol | None:
        return self.callee.parent if type(self.callee) is Member else None

    @property
    def arguments(self) -> tuple[Value, ...]:
        return (*self.args, *self.kwargs.values(), *self.spread)

    def argument(self, *keys: int | str) -> Value | None:
        """The first of these positions and keywords that was given."""
        for key in keys:
            if isinstance(key, str):
                if key in self.kwargs:
                    return self.kwargs[key]
            elif key < len(self.args):
                return self.args[key]
        return None

    def place(self, *keys: int | str) -> Site:
        """Where that argument is written; the call itself if it came through `*` or `**`."""
        node = self.site.node
        if isinstance(node, ast.Call) and self.owner is None:
            written: dict[int | str | None, ast.expr] = dict(enumerate(node.args))
            written.update((keyword.arg, keyword.value) for keyword in node.keywords)
            node = next((written[key] for key in keys if key in written), node)
        return Site(self.site.unit, node)


@dataclass(slots=True, eq=False)
class Input(Symbol):
    """A value that enters from outside the code. The interpreter itself makes only the kind `unseen`."""

    kind: str
    label: str
    site: Site
    annotation: Value | None = None
    owner: object = None


@dataclass(slots=True, eq=False)
class Slot(Symbol):
    """Stands for values that are known only later, such as those of a loop's next round."""

    values: list[Value] = field(default_factory=list)
    annotation: Value | None = None


@dataclass(slots=True, eq=False)
class Operation(Symbol):
    """An operator applied to values that do not decide it."""

    operator: str
    operands: tuple[Value, ...]


@dataclass(slots=True, eq=False)
class Unknown(Symbol):
    reason: str
    operands: tuple[Value, ...] = ()


NOTHING = OneOf(())
NONE = Const(None)
TRUE = Const(True)
FALSE = Const(False)


def options(value: Value | None) -> tuple[Value, ...]:
    """The single values that this one can be."""
    if type(value) is OneOf:
        return value.options
    if type(value) is Maybe:
        return options(value.value)
    return () if value is None else (value,)


def join(values: Iterable[Value | None]) -> Value:
    found: dict[Hashable, Value] = {}
    for value in values:
        for each in options(value):
            found.setdefault((type(each.value), each.value, each.firm) if type(each) is Const else each, each)
    merged = tuple(found.values())
    if len(merged) > MAX_OPTIONS:
        return Unknown(UNNAMED, "too many possible values", merged)
    return merged[0] if len(merged) == 1 else OneOf(merged)


def named(values: dict[str, Value], site: Site | None = None, spread: Iterable[Value] = ()) -> Map:
    """A mapping of keyword arguments or fields."""
    entries: dict[Hashable, Value] = {}
    entries.update(values.items())
    return Map(entries, site, spread=list(spread))


def weaken(value: Value) -> Value:
    return Const(value.value, firm=False) if type(value) is Const and value.firm else value


def member(parent: Symbol, key: Hashable, site: Site | None = None, *, attribute: bool = True) -> Member:
    """The one object for this attribute or item, so that what is stored on it is found again."""
    if parent.members is None:
        parent.members = {}
    found = parent.members.get(key)
    if found is None:
        name = f"{parent.name}.{key}" if attribute else parent.name
        name = name if len(name) < MAX_NAME else f"{parent.package}.{key}"
        found = parent.members[key] = Member(name, parent, key, site)
    return found


def element(collection: Symbol) -> Member:
    return member(collection, ANY, attribute=False)
