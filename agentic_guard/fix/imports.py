"""Making a name available where an edit uses it."""

import ast
from dataclasses import replace
from itertools import pairwise

from agentic_guard.fix.code import Code, Function
from agentic_guard.fix.splices import ITEMS, Splice


def require(code: Code, module: str, name: str, user: ast.AST) -> tuple[str, list[Splice]]:
    """What to call `module.name` at the node `user`, and the import that this takes."""
    package = module.partition(".")[0]
    above = _above(code, user)
    earlier = [each for unit in code.namespace[: code.namespace.index(code.unit)] for each in unit.tree.body]
    for statement in (*earlier, *above):
        if isinstance(statement, ast.ImportFrom) and _is_from(statement, package):
            for alias in statement.names:
                if alias.name == name and not _is_taken(code, alias.asname or name, package):
                    return alias.asname or name, []
    local = name
    while _is_taken(code, local, package):
        local = f"{package}_{local}"
    return local, [_importing(code, module, name if local == name else f"{name} as {local}", above)]


def _above(code: Code, user: ast.AST) -> list[ast.stmt]:
    """The statements of the module, and of the functions around a node, that come before it."""
    path = [user, *code.around(user)]
    return [
        statement
        for inner, scope in reversed(list(pairwise(path)))
        if isinstance(scope, ast.Module | Function) and isinstance(inner, ast.stmt)
        for statement in scope.body[: scope.body.index(inner)]
    ]


def _importing(code: Code, module: str, wanted: str, above: list[ast.stmt]) -> Splice:
    """Beside the package's other imports, which an app may keep in a function so that it starts without them."""
    related = [each for each in above if isinstance(each, ast.ImportFrom) and _is_from(each, module.partition(".")[0])]
    for statement in related:
        if statement.module == module and statement.names[0].name != "*":
            return replace(_joined(code, statement, wanted), rank=wanted)
    line, body = f"from {module} import {ITEMS}", code.unit.tree.body
    imports = [each for each in above if isinstance(each, ast.Import | ast.ImportFrom) and each in body]
    if anchors := related or imports or above[: ast.get_docstring(code.unit.tree) is not None]:
        return replace(code.after(anchors[-1], _indent(code, anchors[-1]) + line), item=wanted)
    # A cell's `!pip install` is read as `pass`, and must come first.
    first = next(each for each in body if not isinstance(each, ast.Pass))
    return replace(code.before(first, f"{line}\n\n"), item=wanted)


def _joined(code: Code, statement: ast.ImportFrom, wanted: str) -> Splice:
    """Where sorted names would have it."""
    later = next((each for each in statement.names if each.name > wanted), None)
    neighbour = later or statement.names[-1]
    lead = code.unit.lines.at(neighbour.lineno)[: neighbour.col_offset]
    between = ", " if lead.strip() else f",\n{lead}"
    start, end = code.span(neighbour)
    return code.splice(start, start, wanted + between) if later else code.splice(end, end, between + wanted)


def _indent(code: Code, statement: ast.stmt) -> str:
    scope = code.parents[statement]
    return code.indent(scope.body[0]) if isinstance(scope, Function) else ""


def outermost(code: Code, node: ast.AST) -> ast.stmt:
    """The top-level statement that holds a node."""
    return [each for each in (node, *code.around(node)) if isinstance(each, ast.stmt)][-1]


def unused(code: Code, name: str) -> str:
    """A name for a new function."""
    while _is_taken(code, name, ""):
        name += "_"
    return name


def _is_from(statement: ast.ImportFrom, package: str) -> bool:
    return not statement.level and (statement.module or "").partition(".")[0] == package


def _is_taken(code: Code, name: str, package: str) -> bool:
    """Whether anything may bind the name, other than an import from the package."""
    foreign = (each for each in code.nodes if isinstance(each, ast.ImportFrom) and not _is_from(each, package))
    has_star = any(each.names[0].name == "*" for each in foreign) and code.origin(ast.Name(name)) == name
    for node in code.nodes:
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not _is_from(node, package)):
            bound = [each.asname or each.name for each in node.names]
        elif isinstance(node, ast.Name) and (has_star or isinstance(node.ctx, ast.Store)):
            bound = [node.id]
        elif isinstance(node, ast.arg):
            bound = [node.arg]
        else:
            bound = [node.name] if isinstance(node, Function | ast.ClassDef) else []
        if name in bound:
            return True
    return False
