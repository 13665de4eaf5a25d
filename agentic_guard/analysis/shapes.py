"""Reading structure out of abstract values."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec import Struct

from agentic_guard.interpret import containers
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.values import (
    ANY,
    UNNAMED,
    Bound,
    Call,
    Conditions,
    Const,
    Input,
    Instance,
    Map,
    Maybe,
    Member,
    OneOf,
    Operation,
    Seq,
    Site,
    Slot,
    Symbol,
    Unknown,
    Value,
    member,
    options,
)

_MAX_DEPTH = 8


def access(value: Value) -> tuple[Symbol, Hashable] | None:
    """The object and key of `x.key`, `x["key"]` or `x.get("key")`."""
    if type(value) is Member:
        return value.parent, value.key
    if type(value) is Call and value.leaf == "get" and value.receiver and value.args:
        return (value.receiver, value.args[0].value) if type(value.args[0]) is Const else None
    return None


def last_key(value: Value) -> Hashable:
    found = access(value)
    return found[1] if found else None


def narrow(value: Value | None) -> list[Value]:
    """The single values that this one can be, looking through what was filled in after it was made."""
    return [value] if value is not None and _is_final(value) else _narrow(value, _MAX_DEPTH, {})


def _is_final(value: Value) -> bool:
    """Whether nothing can have been filled in behind a value, as is true of most."""
    while type(value) is Member:
        key, value = value.key, value.parent
        if value.stores or (type(value) is Call and key in value.kwargs):
            return False
    return value.leaf != "get" if type(value) is Call else type(value) not in (Slot, OneOf, Maybe)


def _narrow(value: Value | None, depth: int, known: dict[tuple[Value, int], list[Value]]) -> list[Value]:
    found: list[Value] = []
    for each in options(value):
        if not depth or _is_final(each):
            found.append(each)
            continue
        if (each, depth) not in known:
            held: Iterable[Value] = each.values if type(each) is Slot else ()
            if step := access(each):
                held = _parts(_narrow(step[0], depth - 1, known), step[1])
            known[each, depth] = [option for one in held for option in _narrow(one, depth // 2, known)]
        found += known[each, depth] or [each]
    return found if len(found) < 2 else list(dict.fromkeys(found))


def _parts(wholes: list[Value], key: Hashable) -> Iterator[Value]:
    for whole in wholes:
        match whole:
            case Map() if key is ANY:
                yield from whole.entries.values()
            case Map() if key in whole.entries:
                yield whole.entries[key]
            case Instance() if isinstance(key, str) and (found := whole.fields.get(key) or whole.cls.find(key)):
                yield found
            case Seq() if not isinstance(key, str):
                yield from whole.items
            case Symbol():
                yield from (store.value for store in whole.stored(key))
                if type(whole) is Call and isinstance(key, str) and key in whole.kwargs:
                    yield whole.kwargs[key]


def field(value: Value | None, *keys: str) -> list[Value]:
    """What a dict, an object or a library's record holds under any of these keys."""
    wholes = narrow(value)
    return [held for key in keys for held in _parts(wholes, key)]


def at(value: Value, *path: Hashable) -> Value:
    """The part of a value at a path, whatever the value turns out to hold."""
    found: Symbol = Slot(UNNAMED, [value])
    for key in path:
        found = member(found, key, attribute=False)
    return found


def fill(slot: Slot, *values: Value | None) -> None:
    slot.values += [value for value in dict.fromkeys(values) if value is not None and value not in slot.values]


def is_constructor(call: Call, *names: str) -> bool:
    """Whether it calls one of these classes or functions itself, and not what one of them returned."""
    return call.leaf in names and type(call.callee) is not Call


def built(value: Value | None, *names: str) -> list[Call]:
    """The calls of these classes or functions that a value is the result of, or is reached through."""
    return [call for call in dict.fromkeys(calls_in(value)) if is_constructor(call, *names)]


def setting(call: Call, *keys: int | str) -> list[Value]:
    """Every value that a constructor's argument has: as given, as a subclass sets it, and as changed later."""
    found = [each for each in [call.argument(*keys)] if each is not None]
    for key in keys:
        if isinstance(key, str):
            found += [store.value for store in call.stored(key)]
            if call.members and key in call.members:
                found += [Maybe(store.value) for store in call.members[key].stored(ANY)]
            if call.owner and not found and (declared := call.owner.cls.find(key)):
                found.append(declared)
    return found


def text_of(call: Call, *keys: int | str) -> str | None:
    return next((text for value in reversed(setting(call, *keys)) if (text := literal(value))), None)


def names(*lists: Value | None) -> list[str] | None:
    """The strings in some lists; None if there is no list, or the code does not show all of it."""
    found = [literal(item.value) for item in flatten(*lists)]
    return None if None in found or not any(map(is_given, lists)) else [name for name in found if name]


def is_constant(value: Value | None, *constants: object) -> bool:
    """Whether the value is surely one of these."""
    found = narrow(value)
    return bool(found) and all(
        type(each) is Const and any(each.value == one and type(each.value) is type(one) for one in constants)
        for each in found
    )


def is_given(value: Value | None) -> bool:
    return value is not None and not is_constant(value, None)


def chain(value: Value | None) -> Iterator[Symbol]:
    """A symbol and those that it was reached through: `a.b().c`, `a.b()`, `a.b`, `a`."""
    while isinstance(value, Symbol):
        yield value
        value = value.parent if type(value) is Member else value.callee if type(value) is Call else None


def calls_in(value: Value | None) -> Iterator[Call]:
    """The calls in the chain of each thing that a value can be."""
    for each in narrow(value):
        each = each.base or each if type(each) is Instance else each
        for link in chain(each):
            if type(link) is Call:
                yield link
            elif link is not each and not _is_final(link):
                yield from (
                    call for held in narrow(link) if held is not link for call in chain(held) if type(call) is Call
                )


class Item(Struct, frozen=True):
    value: Value
    place: Site | None
    conditions: Conditions


def flatten(*values: Value | None) -> list[Item]:
    """Each thing in some lists, however they were put together."""
    found: list[Item] = []
    seen: set[tuple[Value, Conditions]] = set()
    pending = [Item(value, None, ()) for value in reversed(values) if value is not None]
    while pending:
        item = pending.pop()
        value, conditions = item.value, item.conditions
        if (value, conditions) in seen or len(conditions) > _MAX_DEPTH * 4:
            continue
        seen.add((value, conditions))
        if type(value) is Maybe:
            added = tuple(each for each in value.conditions if each not in conditions)
            pending.append(Item(value.value, item.place, conditions + added))
        elif (inner := _inside(value)) is not None:
            places = value.places if type(value) is Seq else {}
            for each in reversed(inner):
                plain = each.value if type(each) is Maybe else each
                pending.append(Item(each, places.get(plain, item.place), conditions))
        else:
            found.append(item)
    return found


def _inside(value: Value) -> list[Value] | None:
    match value:
        case Seq():
            return value.items
        case OneOf():
            return list(value.options)
        case Slot() if value.values or value.name != "import":
            return value.values
        case Const(value=None):
            return []
        case Operation(operator="+"):
            return list(value.operands)
        case Unknown(reason="one of several entries" | "too many possible values" | "a very long list"):
            return list(value.operands)
        case Bound() if type(value.callee) is Call:  # A method under a library's decorator.
            return None
        case Member() if not isinstance(value.key, str):
            return [value.parent]
        case Symbol() if (known := narrow(value)) != [value]:
            return known
    return None


def mapping(value: Value | None) -> list[tuple[Value, Value]]:
    """The keys and values of a dict."""
    pairs = (pair for each in narrow(value) if type(each) is Map for pair in containers.pairs(each))
    return [(both.items[0], both.items[1]) for pair in pairs for both in options(pair) if type(both) is Seq]


def describe(value: Value) -> str:
    """A few words for a value that could not be resolved."""
    root = [*chain(value)][-1] if isinstance(value, Symbol) else value
    match root:
        case Input():
            return f"`{root.label}`, whose value the code does not show"
        case Unknown():
            return root.reason
        case Instance():
            return f"an instance of `{root.cls.name}`"
        case Const():
            return f"`{root.value}`"
    name = value.name.removeprefix("?.") if isinstance(value, Symbol) else "?"
    return "a value that is built at run time" if name == "?" else f"`{name}`"
