"""One script or cell: finding the nodes that the scan points at, and describing changes to them."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from agentic_guard.fix.splices import Splice, UnfixableError
from agentic_guard.ir import Location
from agentic_guard.sources.unit import Unit

Function = ast.FunctionDef | ast.AsyncFunctionDef
Node = ast.expr | ast.stmt | ast.keyword | ast.alias

_COMMA_BEFORE = re.compile(r"(?m)^[^#\n]*(,\s*)\Z")


def quoted(text: str) -> str:
    """A string literal in double quotes."""
    return json.dumps(text) if text.isascii() else ascii(text)


def keyword(call: ast.AST, name: str) -> ast.keyword | None:
    return next((each for each in call.keywords if each.arg == name), None) if isinstance(call, ast.Call) else None


def argument(call: ast.AST, name: str) -> ast.expr | None:
    return given.value if (given := keyword(call, name)) else None


def texts(node: ast.AST | None) -> list[str] | None:
    """The strings of a list that holds nothing else."""
    if not isinstance(node, ast.List):
        return None
    found = [each.value for each in node.elts if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    return found if len(found) == len(node.elts) else None


def is_text(node: ast.AST | None, text: str) -> bool:
    return isinstance(node, ast.Constant) and node.value == text


def entry(mapping: ast.Dict, key: str) -> ast.expr | None:
    return next((value for each, value in zip(mapping.keys, mapping.values, strict=True) if is_text(each, key)), None)


class Code:
    def __init__(self, unit: Unit, text: str, units: Sequence[Unit]) -> None:
        self.unit = unit
        self.text = text
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self.namespace = [unit] if unit.writes else [each for each in units if not each.writes]
        """The cells that share its names."""

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Those of the whole namespace."""
        return [node for unit in self.namespace for node in ast.walk(unit.tree)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.unit.tree) for child in ast.iter_child_nodes(node)}

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Its ancestors, nearest first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def at(self, location: Location) -> list[ast.expr | Function]:
        """What is at a place, outermost first. The links of a chain of calls that spans lines share one."""
        placed = ((node, self.unit.locate(node)) for node in self._by_line[location.line])
        return [node for node, at in placed if (at.column, at.end_column) == (location.column, location.end_column)]

    @cached_property
    def _by_line(self) -> dict[int, list[ast.expr | Function]]:
        found = defaultdict(list)
        for node in self.parents:
            if isinstance(node, ast.expr | Function):
                found[node.lineno].append(node)
        return found

    def call_at(self, location: Location, leaf: str | None = None) -> ast.Call:
        """The first call of a chain, or the first of that name."""
        for node in reversed(self.at(location)):
            if isinstance(node, ast.Call) and leaf in (None, self.leaf(node)):
                return node
        raise UnfixableError(f"there is no call to edit at {location}")

    def origin(self, node: ast.expr) -> str:
        """The dotted name of what is called or named, through the imports."""
        while isinstance(node, ast.Call | ast.Subscript):
            node = node.func if isinstance(node, ast.Call) else node.value
        if isinstance(node, ast.Attribute):
            return f"{self.origin(node.value)}.{node.attr}"
        return self._imported.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def leaf(self, node: ast.expr) -> str:
        return self.origin(node).rpartition(".")[2]

    def kind(self, node: ast.expr) -> str:
        """Its leaf; for a subclass that is written here and takes the arguments of its base, the base's."""
        match [each for each in self._classes if each.name == self.origin(node)]:
            case [ast.ClassDef(bases=[base], body=body)] if all(getattr(e, "name", "") != "__init__" for e in body):
                return self.leaf(base)
        return self.leaf(node)

    @cached_property
    def _classes(self) -> list[ast.ClassDef]:
        return [each for each in self.nodes if isinstance(each, ast.ClassDef)]

    @cached_property
    def _imported(self) -> dict[str, str]:
        imports = (node for node in self.nodes if isinstance(node, ast.ImportFrom))
        return {each.asname or each.name: f"{node.module}.{each.name}" for node in imports for each in node.names}

    def follow(self, node: ast.expr) -> ast.expr:
        """The value of a variable that this script or cell assigns once; any other node is itself."""
        match self._bindings.get(ast.unparse(node)) if isinstance(node, ast.Name | ast.Attribute) else None:
            case [ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value)]:
                return value
        return node

    @cached_property
    def _bindings(self) -> dict[str, list[ast.AST]]:
        found = defaultdict(list)
        for node, parent in self.parents.items():
            if isinstance(node, ast.arg):
                found[node.arg].append(parent)
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                found[ast.unparse(node)].append(parent)
        return found

    def span(self, node: Node) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        """`ast` counts columns in UTF-8 bytes."""
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode(errors="ignore"))

    def indent(self, statement: ast.stmt) -> str:
        lead = self.text[self._starts[statement.lineno - 1] : self.span(statement)[0]]
        if lead.strip():
            raise UnfixableError("its code shares a line with another statement")
        return lead

    def splice(self, start: int, end: int, text: str, item: str = "", *, appends: bool = False) -> Splice:
        return Splice(self.unit.file, self.unit.cell, start, end, text, item, appends)

    def replace(self, node: Node, text: str, item: str = "") -> Splice:
        return self.splice(*self.span(node), text, item)

    def remove(self, given: ast.keyword) -> Splice:
        """Take out an optional callback. Where a comment is in the way, it is set to `None`."""
        start, end = self.span(given)
        if comma := _COMMA_BEFORE.search(self.text, self._starts[max(given.lineno - 2, 0)], start):
            return self.splice(comma.start(1), end, "")
        return self.replace(given.value, "None")

    def wrap(self, node: ast.expr, before: str, after: str, item: str = "") -> list[Splice]:
        start, end = self.span(node)
        return [self.splice(start, start, before), self.splice(end, end, after, item)]

    def append(self, node: ast.Call | ast.List | ast.Dict, text: str, item: str = "") -> Splice:
        if isinstance(node, ast.Call) and any(each.arg is None for each in node.keywords):
            raise UnfixableError(f"`{self.leaf(node)}` is given `**` arguments, which may hold the same option")
        return self.splice(*self.span(node), text, item, appends=True)

    def before(self, statement: ast.stmt, lines: str) -> Splice:
        """New lines above a statement, its decorators and its comments."""
        line = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
        # A script's first two lines may name its interpreter and its encoding.
        while line > (3 if self.unit.cell is None else 1) and self._lines[line - 2].lstrip().startswith("#"):
            line -= 1
        return self.splice(self._starts[line - 1], self._starts[line - 1], lines)

    def after(self, statement: ast.stmt, lines: str) -> Splice:
        assert statement.end_lineno is not None
        end = self._starts[statement.end_lineno] - 1
        return self.splice(end, end, f"\n{lines}")

    def option(self, node: ast.expr, name: str, value: str, item: str = "") -> list[Splice]:
        """Give a call or a bare decorator a keyword. A constant is overwritten, but not somebody's own rule."""
        if not isinstance(node, ast.Call):
            end = self.span(node)[1]
            return [self.splice(end, end, f"({name}={value})", item)]
        call = node.func if isinstance(node.func, ast.Call) else node
        given = argument(call, name)
        if given is None:
            return [self.append(call, f"{name}={value}", item)]
        return [self.overwrite(given, name, value, item)]

    def overwrite(self, given: ast.expr, name: str, value: str, item: str = "") -> Splice:
        if not isinstance(given, ast.Constant):
            raise UnfixableError(f"`{name}` is already decided by the app's own code, which lets this call through")
        return self.replace(given, value, item)

    def put(self, mapping: ast.Dict, key: str, value: str) -> Splice:
        given = entry(mapping, key)
        return self.overwrite(given, key, value) if given else self.append(mapping, f"{quoted(key)}: {value}")
