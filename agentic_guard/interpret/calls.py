"""Calling functions, classes and libraries."""

import ast
from functools import partial

from agentic_guard.interpret import containers, objects, stdlib, strings, values
from agentic_guard.interpret.annotations import class_of
from agentic_guard.interpret.folding import folded
from agentic_guard.interpret.machine import Frame, Halt, Machine, Names
from agentic_guard.interpret.values import (
    ANY,
    NONE,
    NOTHING,
    UNNAMED,
    Bound,
    Call,
    Class,
    Const,
    Function,
    Input,
    Instance,
    Map,
    Maybe,
    Member,
    OneOf,
    Operation,
    Scope,
    Seq,
    Site,
    Slot,
    Symbol,
    Text,
    Unknown,
    Value,
    join,
    member,
    options,
    weaken,
)

MAX_DEPTH = 40
MAX_REENTRIES = 3
"""How often a call is followed inside itself, where each level has a new object or closure."""
MAX_REPEATS = 40
"""How often one call of a plain helper is followed, so that deep call trees cost polynomial time."""

SPREAD = "**"
"""The keyword under which opaque `**` arguments travel."""

_COMMON_METHODS = frozenset(
    [*dir(str), *dir(list), *dir(dict), *dir(set), "read", "write", "close", "invoke", "ainvoke", "stream", "astream"]
)
"""Too many libraries have these for an unknown receiver to be the project's one class that does."""
_ADDERS = frozenset(["append", "add", "insert", "extend"])


def evaluate_call(m: Machine, node: ast.Call) -> Value:
    func = node.func
    if type(func) is not ast.Attribute:
        callee = m.evaluate(func)
        return apply(m, callee, *_arguments(m, node), m.site(node))
    inner = func.value
    if type(inner) is ast.Call and type(inner.func) is ast.Name and inner.func.id == "super":
        return _call_super(m, func.attr, *_arguments(m, node), m.site(node))
    receiver = m.evaluate(inner)
    return call_method(m, receiver, func.attr, *_arguments(m, node), m.site(node))


def _arguments(m: Machine, node: ast.Call) -> tuple[list[Value], Names]:
    args: list[Value] = []
    for argument in node.args:
        if type(argument) is ast.Starred:
            args += containers.items(m.evaluate(argument.value))
        else:
            args.append(m.evaluate(argument))
    kwargs: Names = {}
    for keyword in node.keywords:
        value = m.evaluate(keyword.value)
        if keyword.arg:
            kwargs[keyword.arg] = value
            continue
        mapping = containers.merged(m, m.site(keyword), value)
        kwargs.update((str(key), each) for key, each in mapping.entries.items())
        if opaque := [*mapping.spread, *(Unknown(UNNAMED, "a computed key", pair[1:]) for pair in mapping.computed)]:
            kwargs[SPREAD] = join([kwargs.get(SPREAD), *opaque])
    return args, kwargs


def call_method(m: Machine, receiver: Value, name: str, args: list[Value], kwargs: Names, site: Site) -> Value:
    match receiver:
        case Symbol():
            return _call_opaque(m, receiver, name, args, kwargs, site)
        case OneOf() | Maybe():
            several = options(receiver) if name in _ADDERS else folded(receiver)
            several = [each for each in several if type(each) is not Const or each.value is not None]
            if len(several) == 1:
                return call_method(m, several[0], name, args, kwargs, site)
            return join(
                m.assuming(receiver, True, partial(call_method, m, each, name, args, kwargs, site)) for each in several
            )
        case Const(value=None):
            return NOTHING
        case Const() | Text():
            named = {key: value for key, value in kwargs.items() if key != SPREAD}
            return strings.method(receiver, name, args, named, list(options(kwargs.get(SPREAD))), site)
        case Seq():
            return containers.seq_method(m, receiver, name, args, site)
        case Map():
            return containers.map_method(m, receiver, name, args, kwargs, site)
        case Instance() if name in ("model_dump", "dict", "_asdict") and receiver.cls.find(name) is None:
            return containers.merged(m, site, receiver)
    return apply(m, objects.attribute(m, receiver, name, site), args, kwargs, site)


def _call_opaque(m: Machine, receiver: Symbol, name: str, args: list[Value], kwargs: Names, site: Site) -> Value:
    if receiver.package == UNNAMED and (instance := _likely_instance(m, receiver, name, site)):
        return call_method(m, instance, name, args, kwargs, site)
    key = args[0].value if args and type(args[0]) is Const else ANY
    if name in _ADDERS and args:
        for added in containers.items(args[0]) if name == "extend" else args[-1:]:
            m.store(receiver, ANY, added, site)
    elif name in ("set", "setdefault") and len(args) == 2:
        m.store(receiver, key, args[1], site)
    result = apply(m, objects.attribute(m, receiver, name, site), args, kwargs, site)
    if name == "get" and receiver.stores and args:
        return join([*(weaken(store.value) for store in receiver.stored(key)), result])
    return result


def _likely_instance(m: Machine, receiver: Symbol, name: str, site: Site) -> Value | None:
    """The project's object that an unknown receiver must be: by its annotation, or as the one class with the method."""
    declared = class_of(receiver.annotation) if isinstance(receiver, Input | Slot) else None
    if declared and declared.find(name):
        return (
            declared.instances[-1] if declared.instances else Instance(declared, site, base=_opaque(m, receiver, site))
        )
    classes = m.methods.get(name, {})
    if len(classes) != 1 or name in _COMMON_METHODS or type(receiver) in (Call, Operation) or declared:
        return None
    (cls,) = classes.values()
    m.entry.guessed = m.entry.guessed or bool(cls.instances)
    return cls.instances[-1] if cls.instances else None


def _opaque(m: Machine, value: Symbol, site: Site) -> Call:
    return Call(UNNAMED, value, (), {}, site, m.conditions, m.stack, m.entry, m.time)


def _call_super(m: Machine, name: str, args: list[Value], kwargs: Names, site: Site) -> Value:
    receiver, function = m.frame.receiver, m.frame.function
    if type(receiver) is Class and function and (inherited := receiver.find(name, after=function.owner)):
        return apply(m, inherited, [receiver, *args], kwargs, site)
    if type(receiver) is not Instance or function is None:
        return Unknown(UNNAMED, "a method of a base class", (*args, *kwargs.values()))
    if (found := receiver.cls.find(name, after=function.owner)) is not None:
        return apply(m, objects.bind(m, found, receiver, site), args, kwargs, site)
    if name == "__init__":
        _initialise(m, receiver, args, kwargs)
        return NONE
    return apply(m, member(receiver.base, name), args, kwargs, site) if receiver.base else NONE


def apply(m: Machine, callee: Value, args: list[Value], kwargs: Names, site: Site) -> Value:
    match callee:
        case Function():
            return _run(m, callee, args, kwargs, site)
        case Bound():
            return apply(m, callee.callee, [*callee.args, *args], callee.kwargs | kwargs, site)
        case Symbol():
            model = stdlib.MODELS.get(callee.name) if type(callee) is Member else None
            if model and (result := model(m, args, kwargs, site)) is not None:
                return result
            call = record(m, callee, args, kwargs, site)
            if (inner := m.forward(call)) is not None:
                return join([call, apply(m, inner, [], {}, site)])
            # A library's decorator is taken to pass calls through.
            return apply(m, callee.wraps, args, kwargs, site) if type(callee) is Call and callee.wraps else call
        case Class():
            return instantiate(m, callee, args, kwargs, site)
        case Instance() if (found := callee.cls.find("__call__")) is not None:
            return apply(m, found, [callee, *args], kwargs, site)
        case Instance() if callee.base:
            return record(m, callee.base, args, kwargs, site)
        case OneOf() | Maybe():
            several = [each for each in options(callee) if type(each) is not Const]
            if len(several) == 1:
                return apply(m, several[0], args, kwargs, site)
            return join(m.assuming(callee, True, partial(apply, m, each, args, kwargs, site)) for each in several)
    return Unknown(UNNAMED, "the result of a call", (*args, *kwargs.values()))


def record(m: Machine, callee: Symbol, args: list[Value], kwargs: Names, site: Site) -> Call:
    # A library sees a list as it is now. In a loop, the next round's call sees what is added later.
    given = tuple(args if m.loops else map(_snapshot, args))
    named = dict(kwargs) if m.loops or not kwargs else {key: _snapshot(value) for key, value in kwargs.items()}
    spread = options(named.pop(SPREAD)) if SPREAD in named else ()
    call = Call(callee.name, callee, given, named, site, m.conditions, m.stack, m.entry, m.time, spread)
    m.calls.append(call)
    m.framework_calls += m.is_framework(callee.package)
    if m.scenario and (callee.name in stdlib.EXITS or m.scenario.stops(call)):
        raise Halt
    return call


def _snapshot(value: Value) -> Value:
    return Seq(list(value.items), value.born, value.places, value) if type(value) is Seq else value


def instantiate(m: Machine, cls: Class, args: list[Value], kwargs: Names, site: Site) -> Value:
    bases = {base.leaf for base in cls.library_bases}
    if "TypedDict" in bases:
        named = Map({key: value for key, value in kwargs.items() if key != SPREAD})
        return containers.merged(m, site, *args, kwargs.get(SPREAD, NOTHING), named)
    if bases & {"Enum", "StrEnum", "IntEnum"}:
        return join(containers.items(cls))
    _supersede(m, cls.site.node)
    instance = Instance(cls, site)
    for each in cls.mro:
        each.instances.append(instance)
    if (initialiser := cls.find("__init__")) is not None:
        apply(m, initialiser, [instance, *args], kwargs, site)
    else:
        _initialise(m, instance, args, kwargs)
    for hook in ("__post_init__", "model_post_init"):
        if (found := cls.find(hook)) is not None:
            apply(m, found, [instance], {}, site)
    return instance


def _initialise(m: Machine, instance: Instance, args: list[Value], kwargs: Names) -> None:
    """What a dataclass, a model or a library's base class does with the arguments."""
    cls = instance.cls
    instance.fields.update(zip(cls.annotations, args, strict=False))
    instance.fields.update((key, value) for key, value in kwargs.items() if key != SPREAD)
    for opaque in options(kwargs.get(SPREAD)):
        for name in cls.annotations:
            if isinstance(opaque, Symbol) and name not in kwargs:
                instance.fields[name] = join([cls.find(name), member(opaque, name, attribute=False)])
    if cls.library_bases:
        base = max(cls.library_bases, key=lambda each: m.is_framework(each.package))
        instance.base = record(m, base, args, kwargs, instance.site)
        instance.base.owner = instance


def _supersede(m: Machine, node: ast.AST) -> None:
    earlier = m.speculative.get(node)
    if earlier and earlier is not m.entry and not m.scenario:
        earlier.superseded = True


def _reentries(m: Machine, function: Function, site: Site) -> int:
    if site not in m.stack:
        return 0
    callers = zip(m.active, m.stack, strict=False)
    return sum(active.node is function.node and at.node is site.node for (active, _), at in callers)


def _run(m: Machine, function: Function, args: list[Value], kwargs: Names, site: Site) -> Value:
    node = function.node
    receiver = args[0] if args and function.owner else None
    if (function, receiver) in m.active or _reentries(m, function, site) >= MAX_REENTRIES:
        return Unknown(UNNAMED, "a recursive call", (*args, *kwargs.values()))
    if len(m.active) > MAX_DEPTH:
        return m.give_up(site, "calls nest too deeply", *args, *kwargs.values())
    if m.steps > m.limit:
        return m.give_up(site, "the budget of steps is spent", *args, *kwargs.values())
    if m.repeats.get((site.node, node), 0) >= MAX_REPEATS:
        return Unknown(UNNAMED, "a call that is made very often", (*args, *kwargs.values()))
    _supersede(m, node)
    m.ran.add(node)
    if type(receiver) is Instance:
        m.ran.update([(node, receiver), (node, receiver.cls)])

    scope = Scope(_parameters(m, function, args, kwargs, site), function.scope, function.scope.module)
    frame = Frame(function.unit, scope, function, receiver)
    caller, conditions, stack, framework_calls = m.frame, m.conditions, m.stack, m.framework_calls
    m.frame, m.stack = frame, (*stack, site)
    m.active.append((function, receiver))
    try:
        if isinstance(node, ast.Lambda):
            frame.returns.append(m.evaluate(node.body))
        elif m.execute(node.body):
            frame.returns.append(NONE)
    finally:
        m.frame, m.conditions, m.stack = caller, conditions, stack
        m.active.pop()
    if m.framework_calls == framework_calls:
        m.repeats[site.node, node] = m.repeats.get((site.node, node), 0) + 1

    if frame.yields:
        return Seq([Maybe(each) for each in frame.yields], m.conditions, generator=True)
    if frame.returns:
        return frame.returns[0] if len(frame.returns) == 1 else join(frame.returns)
    if m.scenario:
        raise Halt
    return Unknown(UNNAMED, f"`{function.name}`, which only raises")


def _parameters(m: Machine, function: Function, args: list[Value], kwargs: Names, site: Site) -> Names:
    signature = function.node.args
    positional = [each.arg for each in (*signature.posonlyargs, *signature.args)]
    names: Names = dict(zip(positional, args, strict=False))
    left = dict(kwargs)
    opaque = [each for each in options(left.pop(SPREAD, None)) if isinstance(each, Symbol)]
    starred = args[-1] if args and type(args[-1]) is Maybe else None
    for name in (*positional, *(each.arg for each in signature.kwonlyargs)):
        if name in left:
            names[name] = left.pop(name)
        elif name not in names:
            passed = (member(each, name, site, attribute=False) for each in opaque)
            names[name] = join([function.defaults.get(name), starred, *passed])
    if signature.vararg:
        names[signature.vararg.arg] = Seq(args[len(positional) :], m.conditions)
    if signature.kwarg:
        names[signature.kwarg.arg] = containers.merged(m, site, values.named(left, spread=opaque))
    return names
