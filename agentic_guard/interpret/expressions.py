"""Evaluating expressions."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from agentic_guard.interpret import calls, containers, definitions, logic, names, objects, strings
from agentic_guard.interpret.machine import Frame, Machine
from agentic_guard.interpret.targets import assign, rounds
from agentic_guard.interpret.values import (
    FALSE,
    NONE,
    UNNAMED,
    Const,
    Map,
    Operation,
    Scope,
    Seq,
    Site,
    Symbol,
    Text,
    Unknown,
    Value,
    join,
    options,
)

_COMPARISONS: dict[type, tuple[str, bool]] = {
    ast.Eq: ("==", False),
    ast.NotEq: ("==", True),
    ast.Is: ("==", False),
    ast.IsNot: ("==", True),
    ast.In: ("in", False),
    ast.NotIn: ("in", True),
    ast.Lt: ("<", False),
    ast.LtE: ("<=", False),
    ast.Gt: (">", False),
    ast.GtE: (">=", False),
}


def _constant(m: Machine, node: ast.Constant) -> Value:
    # Python refuses to spell a huge number.
    is_huge = type(node.value) is int and node.value.bit_length() > 1024
    return Unknown(UNNAMED, "a number") if is_huge else Const(node.value)


def _f_string(m: Machine, node: ast.JoinedStr) -> Value:
    return strings.concatenate([m.evaluate(part) for part in node.values], m.site(node))


def _field(m: Machine, node: ast.FormattedValue) -> Value:
    value = m.evaluate(node.value)
    spec = m.evaluate(node.format_spec) if node.format_spec else None
    return strings.formatted(value, str(spec.value)) if type(spec) is Const else value


def _sequence(m: Machine, node: ast.List | ast.Tuple | ast.Set) -> Value:
    seq = Seq([], m.conditions, is_tuple=type(node) is ast.Tuple)
    for each in node.elts:
        if type(each) is ast.Starred:
            containers.extend(m, seq, m.evaluate(each.value))
        else:
            containers.append(m, seq, m.evaluate(each), m.site(each))
    return seq


def _dict(m: Machine, node: ast.Dict) -> Value:
    mapping = Map({}, m.site(node), m.conditions)
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            containers.update(m, mapping, m.evaluate(value))
        else:
            containers.put(m, mapping, m.evaluate(key), m.evaluate(value))
    return mapping


def _comprehension(m: Machine, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
    seq, mapping = Seq([], m.conditions), Map({}, m.site(node), m.conditions)

    def produce(clauses: list[ast.comprehension | ast.expr]) -> Value:
        if not clauses:
            if isinstance(node, ast.DictComp):
                containers.put(m, mapping, m.evaluate(node.key), m.evaluate(node.value))
            else:
                containers.append(m, seq, m.evaluate(node.elt), m.site(node))
        elif isinstance(clause := clauses[0], ast.comprehension):
            for value in rounds(m, m.evaluate(clause.iter)):
                assign(m, clause.target, value)
                produce(clauses[1:])
        elif (known := m.truth(test := condition(m, clause))) is None:
            m.assuming(test, True, lambda: produce(clauses[1:]))
        elif known:
            produce(clauses[1:])
        return NONE

    frame, conditions = m.frame, m.conditions
    with m.inside(Frame(frame.unit, Scope({}, frame.scope, frame.scope.module), frame.function, frame.receiver)):
        clauses: list[ast.comprehension | ast.expr] = []
        for each in node.generators:
            clauses += [each, *each.ifs]
        produce(clauses)
    m.conditions = conditions
    return mapping if isinstance(node, ast.DictComp) else seq


def _binary(m: Machine, node: ast.BinOp) -> Value:
    # A long sum nests to the left, deeper than recursion should go.
    chain = [node]
    while type(chain[-1].left) is ast.BinOp:
        chain.append(chain[-1].left)
    value = m.evaluate(chain[-1].left)
    for each in reversed(chain):
        value = operate(m, each.op, value, m.evaluate(each.right), m.site(each))
    return value


def operate(m: Machine, operator: ast.operator, left: Value, right: Value, site: Site) -> Value:
    kind, operands = type(operator), (*options(left), *options(right))
    if kind is ast.Add and any(type(each) is Seq for each in operands):
        return containers.collect(m, left, right)
    if kind is ast.Add and any(map(strings.is_string, operands)):
        return strings.concatenate([left, right], site)
    if kind is ast.Mod and any(map(strings.is_string, options(left))):
        return Text((left, right), site)
    if kind is ast.Mult and type(left) is Seq:
        return Seq(containers.distinct(left.items), m.conditions)
    if kind is ast.BitOr and type(left) is Seq and not isinstance(right, Symbol):
        return containers.collect(m, left, right)
    if kind is ast.BitOr and type(left) is Map and (type(right) is Map or left.spread):
        return containers.merged(m, site, left, right)
    if kind is ast.Div and any(map(_is_path, operands)):
        return calls.record(m, m.library("pathlib.Path"), [left, right], {}, site)
    if kind in (ast.Add, ast.BitOr, ast.Div, ast.Mod):
        return Operation(UNNAMED, {ast.Add: "+", ast.BitOr: "|", ast.Div: "/", ast.Mod: "%"}[kind], (left, right))
    return Operation(UNNAMED, "arithmetic", (left, right))


def _is_path(value: Value) -> bool:
    return strings.is_string(value) or (isinstance(value, Symbol) and value.package == "pathlib")


def _unary(m: Machine, node: ast.UnaryOp) -> Value:
    if type(node.op) is ast.Not:
        return logic.negate(condition(m, node.operand))
    value = m.evaluate(node.operand)
    if type(node.op) is ast.USub and type(value) is Const and isinstance(value.value, int | float):
        return Const(-value.value, value.firm)
    return Operation(UNNAMED, "arithmetic", (value,))


def _compare(m: Machine, node: ast.Compare) -> Value:
    left, results = m.evaluate(node.left), []
    for operator, comparator in zip(node.ops, node.comparators, strict=True):
        symbol, negated = _COMPARISONS[type(operator)]
        result = logic.compare(symbol, left, right := m.evaluate(comparator))
        results.append(logic.negate(result) if negated else result)
        left = right
    return results[0] if len(results) == 1 else Operation(UNNAMED, "and", tuple(results))


def condition(m: Machine, node: ast.expr) -> Value:
    """Evaluate an expression of which only the truth matters."""
    return _boolean(m, node, as_test=True) if type(node) is ast.BoolOp else m.evaluate(node)


def _boolean(m: Machine, node: ast.BoolOp, as_test: bool = False) -> Value:
    decisive = type(node.op) is ast.Or
    undecided: list[Value] = []
    for operand in node.values:
        evaluate = partial(condition, m, operand) if as_test else partial(m.evaluate, operand)
        value = m.assuming(undecided[-1], not decisive, evaluate) if undecided else evaluate()
        known = m.truth(value)
        if known is decisive or operand is node.values[-1]:
            break
        if known is None:
            undecided.append(value)
    if not undecided:
        return value
    if as_test or (type(value) is Operation and value.operator in logic.BOOLEAN_OPERATORS):
        return Operation(UNNAMED, "or" if decisive else "and", (*undecided, value))
    # `a and b` is `a` only when that is empty, and then it carries nothing.
    return join([*undecided, value] if decisive else [FALSE, value])


def _if_else(m: Machine, node: ast.IfExp) -> Value:
    known = m.truth(test := condition(m, node.test))
    if known is not None:
        return m.evaluate(node.body if known else node.orelse)
    then = m.assuming(test, True, lambda: m.evaluate(node.body))
    return join([then, m.assuming(test, False, lambda: m.evaluate(node.orelse))])


def _subscript(m: Machine, node: ast.Subscript) -> Value:
    value = m.evaluate(node.value)
    if type(node.slice) is not ast.Slice:
        return objects.item(m, value, m.evaluate(node.slice), m.site(node))
    bounds = [m.evaluate(each) if each else NONE for each in (node.slice.lower, node.slice.upper, node.slice.step)]
    known = [each.value for each in bounds if type(each) is Const and isinstance(each.value, int | None)]
    if type(value) is Seq and value.exact and len(known) == 3 and known[2] != 0:
        return Seq(value.items[slice(*known)], m.conditions, value.places)
    return join(Seq(containers.distinct(each.items)) if type(each) is Seq else _piece(each) for each in options(value))


def _piece(value: Value) -> Value:
    return Unknown(UNNAMED, "part of a string") if type(value) is Const else value


def _walrus(m: Machine, node: ast.NamedExpr) -> Value:
    assign(m, node.target, value := m.evaluate(node.value))
    return value


def _yield(m: Machine, node: ast.Yield | ast.YieldFrom) -> Value:
    value = m.evaluate(node.value) if node.value else NONE
    m.frame.yields += containers.items(value) if type(node) is ast.YieldFrom else [value]
    return Unknown(UNNAMED, "a value sent to a generator")


HANDLERS: dict[type, Callable[[Machine, Any], Value]] = {
    ast.Name: names.load,
    ast.Constant: _constant,
    ast.Attribute: lambda m, node: objects.attribute(m, m.evaluate(node.value), node.attr, m.site(node)),
    ast.Call: calls.evaluate_call,
    ast.JoinedStr: _f_string,
    ast.FormattedValue: _field,
    ast.List: _sequence,
    ast.Tuple: _sequence,
    ast.Set: _sequence,
    ast.Dict: _dict,
    ast.ListComp: _comprehension,
    ast.SetComp: _comprehension,
    ast.GeneratorExp: _comprehension,
    ast.DictComp: _comprehension,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.BoolOp: _boolean,
    ast.Compare: _compare,
    ast.IfExp: _if_else,
    ast.Subscript: _subscript,
    ast.NamedExpr: _walrus,
    ast.Lambda: definitions.function,
    ast.Yield: _yield,
    ast.YieldFrom: _yield,
    ast.Await: lambda m, node: m.evaluate(node.value),
    ast.Starred: lambda m, node: m.evaluate(node.value),
    ast.Slice: lambda m, node: Unknown(UNNAMED, "a slice"),
}
if hasattr(ast, "TemplateStr"):  # Python 3.14 parses t-strings itself.
    HANDLERS |= {getattr(ast, "TemplateStr"): _f_string, getattr(ast, "Interpolation"): _field}  # noqa: B009
