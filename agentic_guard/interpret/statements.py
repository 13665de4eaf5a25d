"""Running statements. Each handler says whether control can go on to the next statement."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from agentic_guard.interpret import calls, containers, definitions, logic, modules, names, objects, stdlib
from agentic_guard.interpret.expressions import condition, operate
from agentic_guard.interpret.machine import Loop, Machine, Names
from agentic_guard.interpret.targets import assign, rounds
from agentic_guard.interpret.values import (
    NONE,
    NOTHING,
    UNNAMED,
    Call,
    Condition,
    Const,
    Map,
    Maybe,
    Operation,
    Seq,
    Slot,
    Unknown,
    Value,
    join,
    options,
)


def _expression(m: Machine, node: ast.Expr) -> bool:
    m.evaluate(node.value)
    return True


def _assign(m: Machine, node: ast.Assign) -> bool:
    value = m.evaluate(node.value)
    for target in node.targets:
        assign(m, target, value)
    return True


def _annotated(m: Machine, node: ast.AnnAssign) -> bool:
    if (cls := m.frame.cls) and isinstance(node.target, ast.Name):
        cls.annotations[node.target.id] = (cls, node.annotation)
    if node.value:
        assign(m, node.target, m.evaluate(node.value))
    return True


def _augmented(m: Machine, node: ast.AugAssign) -> bool:
    current, value = m.evaluate(node.target), m.evaluate(node.value)
    if type(current) is Seq and not current.is_tuple and type(node.op) is ast.Add:
        containers.extend(m, current, value)
    else:
        assign(m, node.target, operate(m, node.op, current, value, m.site(node)))
    return True


def _delete(m: Machine, node: ast.Delete) -> bool:
    for target in node.targets:
        if isinstance(target, ast.Subscript) and type(held := m.evaluate(target.value)) in (Seq, Map):
            calls.call_method(m, held, "pop", [m.evaluate(target.slice)], {}, m.site(target))
    return True


def _return(m: Machine, node: ast.Return) -> bool:
    m.frame.returns.append(m.evaluate(node.value) if node.value else NONE)
    return False


def _raise(m: Machine, node: ast.Raise) -> bool:
    if node.exc:
        m.evaluate(node.exc)
    return False


def _assert(m: Machine, node: ast.Assert) -> bool:
    return m.truth(condition(m, node.test)) is not False or not m.scenario


def _rejoin(m: Machine, branches: list[Names]) -> bool:
    if branches:
        m.frame.scope.names = names.merge(branches)
    return bool(branches)


def branch(m: Machine, test: Value, then: Callable[[], bool], otherwise: Callable[[], bool]) -> bool:
    known = m.truth(test)
    if known is not None:
        return then() if known else otherwise()
    scope, before = m.frame.scope, m.conditions
    start, survivors, conditions = scope.names, [], before
    for outcome, run in ((True, then), (False, otherwise)):
        scope.names = dict(start) if outcome else start
        m.conditions = (*before, Condition(test, outcome))
        if run():
            survivors.append(scope.names)
            conditions = m.conditions
    # After an early exit, what follows runs only under the other branch's conditions.
    m.conditions = conditions if len(survivors) == 1 else before
    return _rejoin(m, survivors)


def _is_initialised(m: Machine, node: ast.If) -> bool:
    """Whether this is `if _graph is None:` in a getter that has already made the global, and would make the same."""
    match node.test:
        case ast.Compare(ast.Name(name), [ast.Is()], [ast.Constant(None)]) | ast.UnaryOp(ast.Not(), ast.Name(name)):
            scope, getter = m.frame.outer.get(name), m.frame.function
            is_made = scope and any(type(each) is not Const for each in options(scope.module.shared.get(name)))
            if is_made and getter and not getter.node.args.args and not m.scenario:
                # It runs once more, since what the first caller made is dropped if its arguments were made up.
                m.initialised[node] += 1
                return m.initialised[node] > 1
    return False


def _if(m: Machine, node: ast.If) -> bool:
    if m.frame.outer and _is_initialised(m, node):
        return m.execute(node.orelse)
    return branch(m, condition(m, node.test), lambda: m.execute(node.body), lambda: m.execute(node.orelse))


def _match(m: Machine, node: ast.Match) -> bool:
    subject = m.evaluate(node.subject)

    def cases(left: list[ast.match_case]) -> bool:
        if not left:
            return True
        test = _pattern(m, left[0].pattern, subject)
        if left[0].guard:
            test = Operation(UNNAMED, "and", (test, condition(m, left[0].guard)))
        return branch(m, test, lambda: m.execute(left[0].body), lambda: cases(left[1:]))

    return cases(node.cases)


def _pattern(m: Machine, pattern: ast.pattern, subject: Value) -> Value:
    match pattern:
        case ast.MatchValue():
            return logic.compare("==", subject, m.evaluate(pattern.value))
        case ast.MatchSingleton():
            return logic.compare("==", subject, Const(pattern.value))
        case ast.MatchOr():
            return Operation(UNNAMED, "or", tuple(_pattern(m, each, subject) for each in pattern.patterns))
        case ast.MatchAs():
            if pattern.name:
                names.bind(m, pattern.name, subject)
            return _pattern(m, pattern.pattern, subject) if pattern.pattern else Const(True)
        case ast.MatchMapping():
            values = [objects.item(m, subject, m.evaluate(key), m.site(key)) for key in pattern.keys]
            tests = [_pattern(m, *pair) for pair in zip(pattern.patterns, values, strict=True)]
            return Operation(UNNAMED, "and", (Unknown(UNNAMED, "a pattern"), *tests))
    part = Unknown(UNNAMED, "part of a value", (subject,))
    for inner in ast.walk(pattern):
        if isinstance(inner, ast.MatchAs | ast.MatchStar) and inner.name:
            names.bind(m, inner.name, part)
    return Unknown(UNNAMED, "a pattern")


def _carry(m: Machine, body: list[ast.stmt]) -> dict[str, Slot]:
    """Let each variable that a loop rebinds also hold what the round before left in it."""
    carried: dict[str, Slot] = {}
    known = m.frame.scope.names
    for target in (each for node in definitions.statements_of(body) for each in definitions.targets_of(node)):
        if isinstance(target, ast.Name) and target.id in known and target.id not in carried:
            carried[target.id] = Slot(UNNAMED)
            known[target.id] = join([known[target.id], carried[target.id]])
    return carried


def _round(m: Machine, body: list[ast.stmt], loop: Loop, repeats: bool) -> bool:
    """Run a loop's body once, and say whether another round can follow."""
    frame = m.frame
    carried = _carry(m, body) if repeats and not m.scenario else {}
    outer, frame.loop, loop.continues = frame.loop, loop, []
    m.loops += repeats
    finished = m.execute(body)
    m.loops -= repeats
    frame.loop = outer
    alive = _rejoin(m, [frame.scope.names] * finished + loop.continues)
    for name, slot in carried.items():
        slot.values.append(frame.scope.names.get(name, NOTHING))
    return alive


def _leave(m: Machine, node: ast.For | ast.AsyncFor | ast.While, loop: Loop, ends: Iterable[Names]) -> bool:
    finished = _rejoin(m, list(ends)) and m.execute(node.orelse)
    return _rejoin(m, [m.frame.scope.names] * finished + loop.breaks)


def _for(m: Machine, node: ast.For | ast.AsyncFor) -> bool:
    iterable, scope, before, loop = m.evaluate(node.iter), m.frame.scope, m.conditions, Loop()
    if not m.scenario and type(iterable) is Seq and not iterable.items:
        iterable = Seq([Maybe(NOTHING)])  # Code that has not run yet may fill it.
    alive = True
    for value in rounds(m, iterable):
        optional = m.conditions is not before
        skipped = [dict(scope.names)] if optional else []
        assign(m, node.target, value)
        alive = _round(m, node.body, loop, repeats=optional)
        if not (alive := _rejoin(m, [scope.names] * alive + skipped)):
            break
    m.conditions = before
    return _leave(m, node, loop, [scope.names] * alive)


def _while(m: Machine, node: ast.While) -> bool:
    scope, before, loop = m.frame.scope, m.conditions, Loop()
    known = m.truth(test := condition(m, node.test))
    ends = [] if known else [dict(scope.names)]
    if known is not False:
        m.conditions = (*before, Condition(test))
        again = _round(m, node.body, loop, repeats=True)
        m.conditions = before
        endless = isinstance(node.test, ast.Constant) or (m.scenario and m.truth(condition(m, node.test)))
        ends += [scope.names] * (again and not endless)
    # A loop with no way out is left by an exception, such as Ctrl-C.
    return _leave(m, node, loop, ends) or not (m.scenario or m.frame.returns)


def _jump(m: Machine, node: ast.Break | ast.Continue) -> bool:
    if loop := m.frame.loop:
        (loop.breaks if isinstance(node, ast.Break) else loop.continues).append(dict(m.frame.scope.names))
    return False


def _with(m: Machine, node: ast.With | ast.AsyncWith) -> bool:
    suppresses = False
    for item in node.items:
        value = stdlib.enter(m, m.evaluate(item.context_expr), m.site(item.context_expr))
        suppresses = suppresses or (type(value) is Call and value.name == "contextlib.suppress")
        if item.optional_vars:
            assign(m, item.optional_vars, value)
    if suppresses:
        return branch(m, Operation(UNNAMED, "except", ()), lambda: True, lambda: m.execute(node.body))
    return m.execute(node.body)


def _try(m: Machine, node: ast.Try | ast.TryStar) -> bool:
    scope, before = m.frame.scope, m.conditions
    start = dict(scope.names)
    finished = m.execute(node.body)
    interrupted = names.merge([start, scope.names])
    survivors = [scope.names] if finished and m.execute(node.orelse) else []
    conditions = m.conditions if survivors else before
    for handler in node.handlers:
        scope.names = dict(interrupted)
        caught = Operation(UNNAMED, "except", (m.evaluate(handler.type),) if handler.type else ())
        m.conditions = (*before, Condition(caught))
        if handler.name:
            names.bind(m, handler.name, Unknown(UNNAMED, "an exception"))
        if m.execute(handler.body):
            survivors.append(scope.names)
            conditions = before
    m.conditions = conditions
    alive = _rejoin(m, survivors)
    return m.execute(node.finalbody) and alive


def _declare(m: Machine, node: ast.Global | ast.Nonlocal) -> bool:
    for name in node.names if m.frame.function else ():
        scope = m.frame.scope.parent
        while scope and scope.parent and (isinstance(node, ast.Global) or name not in scope.names):
            scope = scope.parent
        if scope:
            m.frame.outer[name] = scope
    return True


HANDLERS: dict[type, Callable[[Machine, Any], bool]] = {
    ast.Expr: _expression,
    ast.Assign: _assign,
    ast.AnnAssign: _annotated,
    ast.AugAssign: _augmented,
    ast.Delete: _delete,
    ast.Return: _return,
    ast.Raise: _raise,
    ast.Assert: _assert,
    ast.If: _if,
    ast.Match: _match,
    ast.For: _for,
    ast.AsyncFor: _for,
    ast.While: _while,
    ast.Break: _jump,
    ast.Continue: _jump,
    ast.With: _with,
    ast.AsyncWith: _with,
    ast.Try: _try,
    ast.TryStar: _try,
    ast.Global: _declare,
    ast.Nonlocal: _declare,
    ast.Import: modules.import_,
    ast.ImportFrom: modules.import_from,
    ast.FunctionDef: definitions.define_function,
    ast.AsyncFunctionDef: definitions.define_function,
    ast.ClassDef: definitions.define_class,
}
