"""The parts of the standard library that move values around. A model returns None to leave a call opaque."""

import json
import re
from collections.abc import Callable
from functools import lru_cache

from agentic_guard.interpret import containers, logic, modules, objects, strings
from agentic_guard.interpret.machine import Machine, Names
from agentic_guard.interpret.spelling import HOLE, file_read, literal
from agentic_guard.interpret.values import (
    NONE,
    NOTHING,
    UNNAMED,
    Bound,
    Call,
    Class,
    Condition,
    Const,
    Function,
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
    join,
    options,
    weaken,
)

Model = Callable[[Machine, list[Value], Names, Site], Value | None]

EXITS = frozenset(["sys.exit", "os._exit", "builtins.exit", "builtins.quit"])
MAX_CONFIG_BYTES = 32_000

_MODULE_NAME = re.compile(r"\.*[\w-]+(\.[\w-]+)*")


def enter(m: Machine, manager: Value, site: Site) -> Value:
    """What `with manager as` binds."""
    entered: list[Value] = []
    for each in options(manager):
        if type(each) is Instance and (method := each.cls.find("__aenter__") or each.cls.find("__enter__")):
            each = m.apply(method, [each], {}, site)
        elif type(each) is Seq and each.generator:  # Under `contextmanager`.
            each = join(each.items)
        entered.append(each)
    return join(entered)


def _argument(position: int) -> Model:
    return lambda m, args, kwargs, site: args[position] if len(args) > position else None


def _caller(position: int) -> Model:
    """A function that calls one of its arguments with those that follow."""

    def model(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
        return m.apply(args[position], args[position + 1 :], kwargs, site) if len(args) > position else None

    return model


def _thread(m: Machine, args: list[Value], kwargs: Names, site: Site) -> None:
    if "target" in kwargs:
        m.apply(kwargs["target"], containers.items(kwargs.get("args", NOTHING)), {}, site)


def _collection(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value:
    return containers.collect(m, *args[:1])


def _first(args: list[Value]) -> list[Value]:
    """The items of the first argument."""
    return containers.items(args[0]) if args else []


def _sum(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return containers.collect(m, args[1], *_first(args)) if len(args) == 2 and type(args[1]) is Seq else None


def _dict(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value:
    named = Map({key: value for key, value in kwargs.items() if key != "**"})
    return containers.merged(m, site, *args, kwargs.get("**", NOTHING), named)


def _from_keys(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value:
    value = args[1] if len(args) > 1 else NONE
    keys = _first(args)
    return containers.merged(m, site, Seq([Seq([join([key]), value]) for key in keys]))


def _copy(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    if args and type(args[0]) is Map:
        return containers.merged(m, site, args[0])
    return containers.collect(m, args[0]) if args and type(args[0]) is Seq else next(iter(args), None)


def _each(m: Machine, iterable: Value, change: Callable[[Value], Value]) -> Seq:
    changed = [
        Maybe(change(item.value), item.conditions) if type(item) is Maybe else change(item)
        for item in containers.items(iterable)
    ]
    return Seq(changed, m.conditions)


def _map(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return _each(m, args[1], lambda item: m.apply(args[0], [item], {}, site)) if len(args) == 2 else None


def _filter(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    if len(args) != 2:
        return None
    items = [option for item in containers.items(args[1]) for option in options(item)]
    tests = [item if type(args[0]) is Const else m.apply(args[0], [item], {}, site) for item in items]
    kept = zip(items, tests, strict=True)
    return Seq([Maybe(item, (Condition(test),)) for item, test in kept if m.truth(test) is not False], m.conditions)


def _enumerate(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return _each(m, args[0], lambda item: Seq([Unknown(UNNAMED, "a number"), item])) if args else None


def _zip(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value:
    columns = [containers.items(each) for each in args]
    if any(type(item) is Maybe for column in columns for item in column):
        return Seq([Maybe(Seq([join(column) for column in columns]))], m.conditions)
    return Seq([Seq(list(row)) for row in zip(*columns, strict=False)], m.conditions)


def _next(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    items = _first(args)
    # One item keeps its conditions: `next(t for t in tools if t.name == "x")` is that tool alone.
    return items[0] if len(items) == 1 else join([*items, *args[1:]])


def _quantifier(operator: str) -> Model:
    def model(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
        items = _first(args)
        return Operation(UNNAMED, operator, tuple(items)) if items else Const(operator == "and", firm=False)

    return model


def _str(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return strings.concatenate(args, site) if len(args) == 1 and not isinstance(args[0], Symbol) else None


def _bool(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return logic.negate(logic.negate(args[0])) if args else None


def _isinstance(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    if len(args) != 2:
        return None
    value, kinds = args[0], args[1].items if type(args[1]) is Seq else args[1:]
    if type(value) is Instance and all(type(kind) is Class for kind in kinds):
        return Const(any(kind in value.cls.mro for kind in kinds))
    own = {"str"} if strings.is_string(value) else {"list", "tuple", "set"} if type(value) is Seq else None
    asked = {kind.leaf for kind in kinds if isinstance(kind, Symbol) and kind.package == "builtins"}
    # Not every tuple or set is told from a list, so a test that leaves lists out stays open.
    if type(value) is Seq and asked & {"tuple", "set"} and "list" not in asked:
        return None
    return Const(bool(own & asked)) if own and len(asked) == len(kinds) else None


def _getattr(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    names = [literal(each) for each in options(args[1])] if len(args) > 1 else [None]
    found = [objects.attribute(m, args[0], name, site) for name in names if name]
    if len(found) < len(names):
        return None
    known = [each for each in found if type(each) is not Unknown or each.operands]
    # A rehearsal is about an object that has the attribute.
    return join([*known, *map(weaken, args[2:])] if args[2:] and not (m.scenario and known) else found)


def _setattr(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    if len(args) != 3 or not (name := literal(args[1])):
        return None
    objects.set_attribute(m, args[0], name, args[2], site)
    return NONE


def _binding(kind: str) -> Model:
    def model(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
        function = args[0] if args else None
        while type(function) is Call:
            function = function.wraps
        if type(function) is Function:
            function.binding = kind  # type: ignore[assignment]
        return next(iter(args), None)

    return model


def _partial(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return Bound(args[0], tuple(args[1:]), kwargs) if args else None


def _wraps(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return Bound(m.library("functools.update_wrapper"), (), {"wrapped": args[0]}) if args else None


def _update_wrapper(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    wrapped = kwargs.get("wrapped") or args[-1] if args else None
    while isinstance(wrapped, Call | Bound):
        wrapped = wrapped.wraps if type(wrapped) is Call else getattr(wrapped, "callee", None)
    if args and type(wrapper := args[0]) is Function and type(wrapped) is Function and wrapped is not wrapper:
        wrapper.wrapped, wrapper.name, wrapper.doc = wrapped.wrapped or wrapped, wrapped.name, wrapped.doc
    return next(iter(args), None)


def _field(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value:
    if "default_factory" in kwargs:
        return m.apply(kwargs["default_factory"], [], {}, site)
    default = kwargs.get("default", args[0] if args else NONE)
    return NONE if type(default) is Const and default.value is ... else default


def _import_module(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    name = literal(args[0]) if args else None
    # It is how people import a file such as `1-tools.py`.
    if not name or not _MODULE_NAME.fullmatch(name):
        return None
    return modules.find(m, name.lstrip("."), len(name) - len(name.lstrip("."))) or m.library(name.lstrip("."))


def read_config(m: Machine, name: str | None, site: Site) -> Value | None:
    """A small JSON or YAML file of the project that holds a mapping."""
    path = (
        m.project.find(site.unit.path, name.rpartition(HOLE)[2].lstrip("/") if HOLE in name else name) if name else None
    )
    text = m.project.read_text(path) if path else None
    if path is None or text is None or len(text) > MAX_CONFIG_BYTES:
        return None
    data = _parsed(text, path.suffix)
    return _from_data(data, site, {}) if isinstance(data, dict) and data else None


@lru_cache(maxsize=32)
def _parsed(text: str, suffix: str) -> object:
    import yaml

    try:
        return json.loads(text) if suffix == ".json" else yaml.load(text, yaml.CSafeLoader)
    except (ValueError, yaml.YAMLError):
        return None


def _from_data(data: object, site: Site, seen: dict[int, Value]) -> Value:
    # YAML aliases share objects, and must not be expanded.
    if id(data) in seen:
        return seen[id(data)]
    if isinstance(data, dict):
        mapping = seen[id(data)] = Map({}, site)
        mapping.entries.update((key, _from_data(value, site, seen)) for key, value in data.items())
        return mapping
    if isinstance(data, list):
        seq = seen[id(data)] = Seq([])
        seq.items += [_from_data(item, site, seen) for item in data]
        return seq
    return Const(data if isinstance(data, str | int | float | None) else str(data), firm=False)


def _load(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return read_config(m, file_read(args[0]), site) if args else None


def _template(m: Machine, args: list[Value], kwargs: Names, site: Site) -> Value | None:
    return Text(tuple(args), site) if args and strings.is_string(args[0]) else None


_TABLE: dict[str, Model] = {
    "builtins.list builtins.tuple builtins.set builtins.frozenset builtins.iter "
    "collections.deque asyncio.as_completed concurrent.futures.as_completed": _collection,
    "builtins.dict collections.OrderedDict types.SimpleNamespace builtins.vars dataclasses.asdict": _dict,
    "builtins.sorted": lambda m, args, kwargs, site: Seq(containers.distinct(_first(args)), m.conditions),
    "builtins.reversed": lambda m, args, kwargs, site: Seq(_first(args)[::-1], m.conditions),
    "builtins.sum": _sum,
    "builtins.dict.fromkeys": _from_keys,
    "itertools.chain": lambda m, args, kwargs, site: containers.collect(m, *args),
    "itertools.chain.from_iterable": lambda m, args, kwargs, site: containers.collect(
        m, *(each for arg in args for each in containers.items(arg))
    ),
    "asyncio.gather": lambda m, args, kwargs, site: Seq(list(args), m.conditions),
    "copy.copy copy.deepcopy": _copy,
    "builtins.map": _map,
    "builtins.filter": _filter,
    "builtins.enumerate": _enumerate,
    "builtins.zip": _zip,
    "builtins.next builtins.anext": _next,
    "builtins.any": _quantifier("or"),
    "builtins.all": _quantifier("and"),
    "builtins.str": _str,
    "builtins.bool": _bool,
    "builtins.isinstance": _isinstance,
    "builtins.getattr": _getattr,
    "builtins.setattr": _setattr,
    "builtins.staticmethod": _binding("static"),
    "builtins.classmethod": _binding("class"),
    "builtins.property functools.cached_property": _binding("property"),
    "functools.partial": _partial,
    "functools.wraps": _wraps,
    "functools.update_wrapper": _update_wrapper,
    "dataclasses.field pydantic.Field pydantic.PrivateAttr": _field,
    "importlib.import_module": _import_module,
    "json.load json.loads yaml.safe_load yaml.load yaml.full_load": _load,
    "string.Template": _template,
    "threading.Thread multiprocessing.Process": _thread,
    "asyncio.run asyncio.create_task asyncio.ensure_future asyncio.wait_for asyncio.shield "
    "asyncio.TaskGroup.create_task asyncio.get_event_loop.run_until_complete asyncio.new_event_loop.run_until_complete "
    "asyncio.get_event_loop.create_task contextlib.contextmanager contextlib.asynccontextmanager contextlib.closing "
    "contextlib.aclosing abc.abstractmethod textwrap.dedent inspect.cleandoc typing.final typing.override": _argument(
        0
    ),
    "typing.cast": _argument(1),
    "anyio.create_task_group.start_soon anyio.create_task_group.start trio.open_nursery.start_soon "
    "fastapi.BackgroundTasks.add_task asyncio.to_thread anyio.run anyio.to_thread.run_sync "
    "concurrent.futures.ThreadPoolExecutor.submit": _caller(0),
    "asyncio.get_event_loop.run_in_executor asyncio.get_running_loop.run_in_executor": _caller(1),
    "contextlib.AsyncExitStack.enter_async_context contextlib.AsyncExitStack.enter_context "
    "contextlib.ExitStack.enter_context": lambda m, args, kwargs, site: enter(m, args[0], site) if args else None,
}
MODELS = {name: model for names, model in _TABLE.items() for name in names.split()}
