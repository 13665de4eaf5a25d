"""Putting f-strings back into a tree that was parsed with stand-ins for them.

The stand-in for `f"a {x} {y!r}"` is `(_  (x) (y)   )`: each field's expression keeps its line and column.
"""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Field:
    conversion: int
    """As in `ast.FormattedValue`."""
    spec: "Parts | None"


Parts = tuple[str | Field, ...]


@dataclass(frozen=True, slots=True)
class Template:
    parts: Parts
    extra_lines: int
    width: int
    """Its bytes on its last line."""


def restore_templates(tree: ast.Module, templates: Mapping[tuple[int, int], Template]) -> ast.Module:
    """Replace the stand-ins, which are keyed by the line and byte column of their opening bracket."""

    def restored(node: object) -> object:
        if isinstance(node, ast.Call | ast.Name):
            # Taken once only: the calls inside a stand-in begin where it does.
            template = pending.pop((node.lineno, node.col_offset - 1), None)
            if template:
                return _joined(node, template)
        return node

    pending = dict(templates)
    nodes: list[ast.AST] = [tree]
    while nodes and pending:
        node = nodes.pop()
        for name, value in ast.iter_fields(node):
            setattr(node, name, [restored(each) for each in value] if isinstance(value, list) else restored(value))
        nodes += ast.iter_child_nodes(node)
    return tree


def _joined(stand_in: ast.expr, template: Template) -> ast.JoinedStr:
    start = stand_in.col_offset - 1
    place = ast.Pass(
        lineno=stand_in.lineno,
        col_offset=start,
        end_lineno=stand_in.lineno + template.extra_lines,
        end_col_offset=template.width + (0 if template.extra_lines else start),
    )
    values: list[ast.expr] = []
    while isinstance(stand_in, ast.Call):
        arguments = stand_in.args
        values.append(
            arguments[0] if len(arguments) == 1 else ast.copy_location(ast.Tuple(arguments, ast.Load()), place)
        )
        stand_in = stand_in.func
    return _fill(template.parts, reversed(values), place)


def _fill(parts: Parts, values: Iterator[ast.expr], place: ast.AST) -> ast.JoinedStr:
    filled: list[ast.expr] = []
    for part in parts:
        if isinstance(part, str):
            filled.append(ast.Constant(part))
        else:
            value = next(values)
            spec = None if part.spec is None else _fill(part.spec, values, place)
            filled.append(ast.FormattedValue(value, part.conversion, spec))
    return ast.copy_location(ast.JoinedStr([ast.copy_location(each, place) for each in filled]), place)
