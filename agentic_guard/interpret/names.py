"""Reading and binding variables."""

import ast
import builtins
from collections.abc import Iterable

from agentic_guard.interpret.machine import Machine, Names
from agentic_guard.interpret.values import (
    NONE,
    UNNAMED,
    Call,
    Const,
    Function,
    Input,
    Module,
    Site,
    Slot,
    Value,
    join,
    weaken,
)

_BUILTINS = frozenset([*dir(builtins), "exit", "quit", "display"])


def load(m: Machine, node: ast.Name) -> Value:
    name, scope = node.id, m.frame.scope
    while scope.parent is not None:
        if name in scope.names:
            return scope.names[name]
        scope = scope.parent
    module = scope.module
    found = scope.names.get(name)
    if module.cells or name in module.setters or type(found) is Slot:
        found = global_value(m, module, name, m.site(node))
    if found is not None:
        return found
    if name in _BUILTINS:
        return m.library(f"builtins.{name}")
    if module.stars:
        return m.library(f"{max(reversed(module.stars), key=m.is_framework)}.{name}")
    return Input(UNNAMED, "unseen", name, m.site(node))


def global_value(m: Machine, module: Module, name: str, site: Site) -> Value | None:
    value = module.scope.names.get(name)
    if module.cells and m.entry.time is not None:
        # A callback sees the notebook as it was when the callback was handed over, not as the last cell leaves it.
        then = (names[name] for time, names in module.cells if time >= m.entry.time and name in names)
        value = next((each for each in then if not is_unset(each)), value)
    if name in module.setters:
        if is_unset(value) and name not in module.shared:
            run_setters(m, module.setters[name], [], site)
        value = join([value and weaken(value), module.shared.get(name)])
    if type(value) is Slot and value.name == "import" and value.values:
        return value.values[0]
    return value


def is_unset(value: Value | None) -> bool:
    return value is None or (type(value) is Const and value.value is None)


def required(function: Function) -> list[str]:
    arguments = function.node.args
    names = (each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs))
    return [name for name in names if name not in function.defaults]


def run_setters(m: Machine, setters: list[Function], args: list[Value], site: Site) -> None:
    """Something is read before the function that sets it has run; the program must call that one first."""
    for setter in setters:
        key = (setter.node, *args) if args else setter.node
        if key not in m.ran and len(required(setter)) == len(args):
            m.apply(setter, args, {}, site)


def bind(m: Machine, name: str, value: Value) -> None:
    if type(value) is Call and value.variable is None:
        value.variable = name
    outer = m.frame.outer.get(name)
    if outer is None:
        m.frame.scope.names[name] = value
    elif outer.parent is None:
        outer.module.shared[name] = join([outer.module.shared.get(name), value])
    else:
        outer.names[name] = join([weaken(outer.names.get(name, NONE)), value])


def merge(branches: Iterable[Names]) -> Names:
    """The variables after control comes together from these branches."""
    merged, *others = branches
    for names in others:
        for name, value in names.items():
            known = merged.get(name)
            if known is not value:
                merged[name] = value if known is None else join([known, value])
    return merged
