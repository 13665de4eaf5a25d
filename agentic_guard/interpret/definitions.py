"""`def`, `lambda` and `class`."""

import ast
from collections.abc import Iterator

from agentic_guard.interpret import names
from agentic_guard.interpret.machine import Frame, Machine
from agentic_guard.interpret.values import Call, Class, Function, Scope, Symbol, Value, options

_INERT_BASES = ("abc.", "builtins.object", "typing.Generic", "typing.Protocol")
_BLOCKS: dict[type, tuple[str, ...]] = {
    **dict.fromkeys([ast.If, ast.For, ast.AsyncFor, ast.While], ("body", "orelse")),
    **dict.fromkeys([ast.Try, ast.TryStar], ("body", "orelse", "finalbody", "handlers")),
    **dict.fromkeys([ast.With, ast.AsyncWith, ast.ExceptHandler, ast.match_case], ("body",)),
    ast.Match: ("cases",),
}


def statements_of(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Every statement of a block that runs in the block's own scope."""
    pending = list(body)
    while pending:
        yield (node := pending.pop())
        for block in _BLOCKS.get(type(node), ()):
            pending += getattr(node, block)


def targets_of(node: ast.stmt) -> Iterator[ast.expr]:
    """What a statement assigns to."""
    if isinstance(node, ast.Assign):
        for target in node.targets:
            yield from target.elts if isinstance(target, ast.Tuple) else [target]
    elif isinstance(node, ast.AnnAssign | ast.AugAssign):
        yield node.target


def function(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Function:
    signature, frame = node.args, m.frame
    positional = [*signature.posonlyargs, *signature.args]
    given = [
        *zip(positional[len(positional) - len(signature.defaults) :], signature.defaults, strict=True),
        *zip(signature.kwonlyargs, signature.kw_defaults, strict=True),
    ]
    defaults = {parameter.arg: m.evaluate(default) for parameter, default in given if default}
    scope = frame.scope.parent if frame.cls and frame.scope.parent else frame.scope
    if isinstance(node, ast.Lambda):
        return Function(node, frame.unit, scope, "lambda", defaults, m.time)
    doc = ast.get_docstring(node, clean=False) or ""
    return Function(node, frame.unit, scope, node.name, defaults, m.time, frame.cls, doc=doc)


def define_function(m: Machine, node: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    if described := _described(m, node.name):
        names.bind(m, node.name, described)
        return True
    defined = function(m, node)
    if not m.scenario:
        m.defined.append(defined)
        _note_setters(defined, node)
    if defined.owner:
        defined.owner.methods.append(defined)
        m.methods.setdefault(node.name, {})[node] = defined.owner
    # A property's setter must not replace its getter.
    if not any(isinstance(each, ast.Attribute) and each.attr in ("setter", "deleter") for each in node.decorator_list):
        names.bind(m, node.name, _decorate(m, defined, node.decorator_list))
    return True


def _described(m: Machine, name: str) -> Symbol | None:
    """A function of the project that stands for a library's, under any name by which it can be imported."""
    frame = m.frame
    if m.is_described is None or frame.function:
        return None
    path = frame.unit.path.with_suffix("")
    parts = [part for part in (*path.parts, frame.cls and frame.cls.name, name) if part and part != "__init__"]
    spellings = (".".join(parts[start:]) for start in range(1, len(parts) - 1))
    return next((m.library(dotted) for dotted in spellings if m.is_described(dotted)), None)


def _note_setters(defined: Function, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
    owner = defined.owner if node.name != "__init__" else None
    for statement in statements_of(node.body):
        if isinstance(statement, ast.Global):
            for name in statement.names:
                defined.scope.module.setters.setdefault(name, []).append(defined)
        elif owner:
            for target in targets_of(statement):
                if isinstance(target, ast.Attribute) and isinstance(target.value, ast.Name):
                    owner.setters.setdefault(target.attr, []).append(defined)


def _decorate(m: Machine, value: Value, decorators: list[ast.expr]) -> Value:
    for node in reversed(decorators):
        result = m.apply(m.evaluate(node), [value], {}, m.site(node))
        for each in options(result):
            if type(each) is Call and each is not value and value in each.args:
                each.wraps = value
        # A library's class decorator, such as `dataclass`, leaves the class what it was.
        value = value if type(value) is Class and isinstance(result, Symbol) else result
    return value


def define_class(m: Machine, node: ast.ClassDef) -> bool:
    outer = m.frame.scope.parent if m.frame.cls and m.frame.scope.parent else m.frame.scope
    cls = Class(node.name, m.site(node), outer, ast.get_docstring(node, clean=False) or "")
    cls.mro.append(cls)
    for base in (option for each in node.bases for option in options(m.evaluate(each))):
        if type(base) is Class:
            base.subclassed = True
            cls.mro = [each for each in cls.mro if each not in base.mro] + base.mro
            cls.library_bases += base.library_bases
            cls.annotations |= base.annotations
        elif isinstance(base, Symbol) and not base.name.startswith(_INERT_BASES):
            cls.library_bases.append(base)
    scope = Scope({}, outer, outer.module)
    with m.inside(Frame(m.frame.unit, scope, cls=cls)):
        m.execute(node.body)
    cls.attributes = scope.names
    if not m.scenario:
        m.defined.append(cls)
    names.bind(m, node.name, _decorate(m, cls, node.decorator_list))
    return True
