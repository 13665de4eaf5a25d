"""Lists and dicts: their items and their methods."""

from collections.abc import Callable, Hashable, Iterable

from agentic_guard.interpret.machine import Machine, Names
from agentic_guard.interpret.values import (
    ANY,
    NONE,
    UNNAMED,
    Class,
    Condition,
    Const,
    Instance,
    Map,
    Maybe,
    Operation,
    Seq,
    Site,
    Symbol,
    Text,
    Unknown,
    Value,
    element,
    join,
    member,
    named,
    options,
    weaken,
)

MAX_ITEMS = 400


def items(value: Value) -> list[Value]:
    """What iterating over a value gives."""
    match value:
        case Seq():
            return list(value.items)
        case Map():
            return [_part(pair, 0) for pair in pairs(value)]
        case Symbol():
            return [Maybe(element(value)), *(Maybe(store.value) for store in value.stored(ANY))]
        case Class():  # An enum.
            return [each for each in value.attributes.values() if type(each) is Const]
        case Const():
            return [] if value.value is None else [Maybe(Unknown(UNNAMED, "a character"))]
        case Text() | Instance():
            return [Maybe(Unknown(UNNAMED, "part of a value", (value,)))]
    several = options(value)
    if len(several) == 1:
        return items(several[0])
    return distinct(item for option in several if option is not value for item in items(option))


def distinct(values: Iterable[Value]) -> list[Value]:
    """Each value once, with order and number given up."""
    found: dict[Value, Value] = {}
    for item in values:
        if type(item) is Maybe and item.conditions:
            found.setdefault(item, item)
        else:
            plain = item.value if type(item) is Maybe else item
            found.setdefault(plain, Maybe(plain))
    return list(found.values())


def pairs(mapping: Map) -> list[Value]:
    known: list[Value] = [Seq([Const(key), value]) for key, value in mapping.entries.items()]
    opaque = [(element(each), element(each)) for each in mapping.spread if isinstance(each, Symbol)]
    for key, value in (*mapping.computed, *opaque):
        known.append(Maybe(Seq([key, value]), value.conditions if type(value) is Maybe else ()))
    return known


def _part(pair: Value, index: int) -> Value:
    if type(pair) is Maybe:
        return Maybe(_part(pair.value, index), pair.conditions)
    assert type(pair) is Seq
    return pair.items[index]


def extend(m: Machine, seq: Seq, more: Value) -> None:
    for item in items(more):
        append(m, seq, item)
    for option in options(more):
        if type(option) is Seq:
            seq.places.update(option.places)


def append(m: Machine, seq: Seq, item: Value, site: Site | None = None) -> None:
    if site and type(item) is not Const:
        seq.places[item] = site
    if conditions := m.since(seq.born):
        item = Maybe(item.value, item.conditions + conditions) if type(item) is Maybe else Maybe(item, conditions)
    seq.items.append(item)
    if len(seq.items) > MAX_ITEMS:
        seq.items = distinct(seq.items)
        if len(seq.items) > MAX_ITEMS // 2:
            seq.items = [Maybe(Unknown(UNNAMED, "a very long list", tuple(seq.items)))]


def collect(m: Machine, *collections: Value) -> Seq:
    seq = Seq([], m.conditions)
    for each in collections:
        extend(m, seq, each)
    return seq


def lookup(mapping: Map, key: Hashable, site: Site | None = None) -> Value | None:
    """The value under a constant key, or None if there is surely none."""
    if key in mapping.entries:
        found = mapping.entries[key]
        return weaken(found) if type(found) is Const and not found.value else found
    candidates: list[Value] = [
        Maybe(value, (Condition(Operation(UNNAMED, "==", (computed, Const(key)))),))
        for computed, value in mapping.computed
    ]
    candidates += [member(each, key, site, attribute=False) for each in mapping.spread if isinstance(each, Symbol)]
    if len(candidates) > 1:
        # Each keeps its condition, so that a tool picked by name is told from the others.
        return Unknown(UNNAMED, "one of several entries", tuple(candidates)) if mapping.computed else join(candidates)
    return candidates[0] if candidates else None


def pick(mapping: Map, key: Value, site: Site | None = None) -> Value | None:
    keys = options(key)
    if keys and all(type(each) is Const for each in keys):
        found = [hit for each in keys if type(each) is Const and (hit := lookup(mapping, each.value, site))]
        return found[0] if len(found) == 1 else join(found) if found else None
    return join(_part(pair, 1) for pair in pairs(mapping))


def put(m: Machine, mapping: Map, key: Value, value: Value) -> None:
    conditions = m.since(mapping.born)
    if type(key) is not Const:
        if len(mapping.computed) < MAX_ITEMS:
            mapping.computed.append((key, Maybe(value, conditions) if conditions else value))
    elif conditions:
        mapping.entries[key.value] = join([lookup(mapping, key.value), weaken(value)])
    else:
        mapping.entries[key.value] = value


def update(m: Machine, mapping: Map, other: Value) -> None:
    several = options(other)
    for option in several:
        if type(option) is Instance:
            option = named(option.fields)
        if type(option) is Map:
            for key, value in list(option.entries.items()):
                put(m, mapping, Const(key), join([mapping.entries.get(key), value]) if len(several) > 1 else value)
            mapping.computed += [pair for pair in option.computed if pair not in mapping.computed]
            mapping.spread += [each for each in option.spread if each not in mapping.spread]
        elif type(option) is Seq:
            for pair in (each for item in option.items for each in options(item)):
                if type(pair) is Seq and len(pair.items) == 2:
                    put(m, mapping, *pair.items)
                else:
                    put(m, mapping, pair, pair)
        elif isinstance(option, Symbol) and option not in mapping.spread:
            mapping.spread.append(option)


def merged(m: Machine, site: Site, *mappings: Value) -> Map:
    result = Map({}, site, m.conditions)
    for each in mappings:
        update(m, result, each)
    return result


def _index(seq: Seq, index: Value) -> int | None:
    """The position that an index surely names."""
    known = index.value if type(index) is Const and seq.exact else None
    return known if isinstance(known, int) and -len(seq.items) <= known < len(seq.items) else None


def seq_method(m: Machine, seq: Seq, name: str, args: list[Value], site: Site) -> Value:
    if name in ("append", "add", "insert", "appendleft") and args:
        append(m, seq, args[-1], site)
        if name in ("insert", "appendleft"):
            index = 0 if name == "appendleft" else _index(seq, args[0])
            seq.items.insert(index or 0, seq.items.pop())
            if index is None:
                seq.items = distinct(seq.items)
        m.store(seq, ANY, args[-1], site)
    elif name in ("extend", "update") and args:
        extend(m, seq, args[0])
        m.store(seq, ANY, args[0], site)
    elif name in ("remove", "discard") and args:
        if not m.since(seq.born):
            seq.items = [item for item in seq.items if item is not args[0]]
    elif name == "clear":
        seq.items = distinct(seq.items) if m.since(seq.born) else []
    elif name in ("sort", "reverse"):
        seq.items = distinct(seq.items)
    elif name == "pop" and not m.since(seq.born) and (index := _index(seq, args[0] if args else Const(-1))) is not None:
        return seq.items.pop(index)
    elif name in ("pop", "popleft", "__next__", "__anext__"):
        return join(seq.items)
    elif name in ("copy", "union"):
        return collect(m, seq, *args)
    else:
        return Unknown(UNNAMED, f"the result of `{name}`", () if name in ("index", "count") else (seq, *args))
    return NONE


def map_method(m: Machine, mapping: Map, name: str, args: list[Value], kwargs: Names, site: Site) -> Value:
    if name in ("get", "pop", "setdefault") and args:
        default = args[1] if len(args) > 1 else kwargs.get("default", NONE)
        key = args[0]
        if type(key) is Const and key.value in mapping.entries:
            found = pick(mapping, key, site) or NONE
            if name == "pop" and not m.since(mapping.born):
                del mapping.entries[key.value]
            elif name == "pop":
                mapping.entries[key.value] = weaken(found)
            return found
        result = join([pick(mapping, key, site), weaken(default)])
        if name == "setdefault":
            put(m, mapping, key, result)
        return result
    if name == "update":
        for each in (*args, named(kwargs)):
            update(m, mapping, each)
            m.store(mapping, ANY, each, site)
        return NONE
    if view := _VIEWS.get(name):
        return Seq([view(pair) for pair in pairs(mapping)], m.conditions)
    if name in ("copy", "model_copy", "model_dump", "dict"):
        return merged(m, site, mapping, kwargs.get("update", NONE))
    return Unknown(UNNAMED, f"the result of `{name}`", (mapping, *args))


_VIEWS: dict[str, Callable[[Value], Value]] = {
    "items": lambda pair: pair,
    "keys": lambda pair: _part(pair, 0),
    "values": lambda pair: _part(pair, 1),
}
