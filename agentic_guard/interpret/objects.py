"""Attributes and subscripts."""

from collections.abc import Hashable

from agentic_guard.interpret import containers, modules
from agentic_guard.interpret.machine import Machine
from agentic_guard.interpret.names import is_unset, run_setters
from agentic_guard.interpret.values import (
    ANY,
    NOTHING,
    UNNAMED,
    Bound,
    Call,
    Class,
    Const,
    Function,
    Instance,
    Map,
    Maybe,
    Member,
    Module,
    OneOf,
    Seq,
    Site,
    Slot,
    Symbol,
    Unknown,
    Value,
    join,
    member,
    named,
    options,
    weaken,
)


def attribute(m: Machine, value: Value, name: str, site: Site) -> Value:
    match value:
        case Symbol():
            return _with_stores(value, member(value, name, site))
        case OneOf() | Maybe():
            return join(attribute(m, option, name, site) for option in options(value))
        case Instance():
            return _of_instance(m, value, name, site)
        case Module():
            return modules.attribute(m, value, name, site)
        case Class():
            return _of_class(m, value, name, site)
        case Function() if name in ("__name__", "__doc__"):
            return Const(value.name if name == "__name__" else value.doc)
        case Bound():
            return attribute(m, value.callee, name, site)
        case Map():  # State that frameworks hand over as an object.
            return containers.lookup(value, name, site) or NOTHING
        case Const():  # An enum member is held as its value.
            return value if name in ("value", "name") and value.value is not None else NOTHING
    return Unknown(UNNAMED, f"the attribute `{name}`", (value,))


def _with_stores(symbol: Symbol, found: Member) -> Value:
    if not symbol.stores:
        return found
    return join([*(weaken(store.value) for store in symbol.stored(found.key)), found])


def _of_instance(m: Machine, instance: Instance, name: str, site: Site) -> Value:
    setters = [setter for cls in instance.cls.mro for setter in cls.setters.get(name, ())]
    value = instance.fields.get(name)
    if setters and is_unset(value):
        run_setters(m, setters, [instance], site)
        value = instance.fields.get(name)
    if value is not None:
        if setters and type(value) is Const and isinstance(value.value, str):
            return join([weaken(value), instance.later.setdefault(name, Slot(UNNAMED))])
        return weaken(value) if setters or is_unset(value) else value
    if (found := instance.cls.find(name)) is not None:
        return bind(m, found, instance, site)
    if name == "__class__":
        return instance.cls
    if name == "__dict__":
        return named(instance.fields)
    if instance.base:
        return attribute(m, instance.base, name, site)
    return Unknown(UNNAMED, f"the field `{name}`, which nothing sets")


def _of_class(m: Machine, cls: Class, name: str, site: Site) -> Value:
    if (found := cls.find(name)) is not None:
        if type(found) is Const and found.value and any(base.package == "enum" for base in cls.library_bases):
            return found  # Unlike another class attribute, a member of an enum cannot be set again.
        return Bound(found, (cls,)) if type(found) is Function and found.binding == "class" else weaken(found)
    if name == "__name__":
        return Const(cls.name)
    if cls.library_bases:
        return member(cls.library_bases[0], name, site)
    return Unknown(UNNAMED, f"the attribute `{name}`, which nothing sets")


def bind(m: Machine, found: Value, instance: Instance, site: Site) -> Value:
    """A class attribute as an instance sees it."""
    function = found
    while type(function) is Call and function.wraps:
        function = function.wraps
    if type(function) is not Function or function.binding == "static":
        return weaken(found)
    if function.binding == "property":
        return m.apply(found, [instance], {}, site)
    return Bound(found, (instance.cls if function.binding == "class" else instance,))


def set_attribute(m: Machine, target: Value, name: str, value: Value, site: Site) -> None:
    if type(value) is Call and value.variable is None:
        value.variable = name
    for each in options(target):
        match each:
            case Instance():
                # Methods run in any order, so a field holds all that it was ever given.
                each.fields[name] = join([each.fields.get(name), value])
                if name in each.later:
                    each.later[name].values.append(value)
                each = each.base or each
            case Class():
                each.attributes[name] = join([each.attributes.get(name), value])
            case Module():
                each.scope.names[name] = join([each.scope.names.get(name), value])
            case Map():
                containers.put(m, each, Const(name), value)
            case Function() if type(value) is Const and isinstance(value.value, str):
                each.name = value.value if name == "__name__" else each.name
                each.doc = value.value if name == "__doc__" else each.doc
        m.store(each, name, value, site)


def item(m: Machine, value: Value, index: Value, site: Site) -> Value:
    match value:
        case Symbol() if type(index) is Const:
            return _with_stores(value, member(value, index.value, site, attribute=False))
        case Symbol():
            found = Member(value.name, value, ANY, site, index)
            return join([*(store.value for store in value.stored(ANY)), found])
        case OneOf() | Maybe():
            return join(item(m, option, index, site) for option in options(value))
        case Map():
            return containers.pick(value, index, site) or Unknown(UNNAMED, "a key that nothing sets")
        case Seq():
            return position(value, index.value) if type(index) is Const else join(value.items)
        case Instance() if (getter := value.cls.find("__getitem__")) is not None:
            return m.apply(getter, [value, index], {}, site)
        case Instance() if type(index) is Const and isinstance(index.value, str):
            return attribute(m, value, index.value, site)
        case Instance() if value.base and value.base.leaf == "NamedTuple":
            fields = Seq([attribute(m, value, name, site) for name in value.cls.annotations])
            return item(m, fields, index, site)
        case Class():  # `Box[T]`
            return value
        case Const(value=None):
            return NOTHING
    return Unknown(UNNAMED, "part of a value", (value,))


def position(value: Value, index: Hashable) -> Value:
    """The item at a place in a list or tuple."""
    if type(value) is not Seq:
        return value
    if isinstance(index, int) and value.exact and -len(value.items) <= index < len(value.items):
        return value.items[index]
    return join(value.items)


def set_item(m: Machine, target: Value, index: Value, value: Value, site: Site) -> None:
    key: Hashable = index.value if type(index) is Const else ANY
    for each in options(target):
        if type(each) is Map:
            containers.put(m, each, index, value)
        elif type(each) is Seq:
            containers.append(m, each, Maybe(value))
        m.store(each, key, value, site)
