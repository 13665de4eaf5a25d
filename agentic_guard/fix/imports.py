"""Making a name available where an edit uses it."""

import ast
from dataclasses import replace

from agentic_guard.fix.code import Code, Function
from agentic_guard.fix.splices import ITEMS, Splice


def require(code: Code, module: str, name: str, user: ast.AST) -> tuple[str, list[Splice]]:
    """What to call `module.name` at the node `user`, and the import that this takes."""
    package = module.partition(".")[0]
    body = code.unit.tree.body
    above = body[: body.index(outermost(code, user))]
    earlier = [each for unit in code.namespace[: code.namespace.index(code.unit)] for each in unit.tree.body]
    for statement in (*earlier, *above):
        if isinstance(statement, ast.ImportFrom) and _is_from(statement, package):
            for alias in statement.names:
                if alias.name == name and not _is_taken(code, alias.asname or name, package):
                    return alias.asname or name, []
    local = name
    while _is_taken(code, local, package):
        local = f"{package}_{local}"
    wanted = name if local == name else f"{name} as {local}"
    imports = [each for each in above if isinstance(each, ast.Import | ast.ImportFrom)]
    related = [each for each in imports if isinstance(each, ast.ImportFrom) and _is_from(each, package)]
    for statement in related:
        last = statement.names[-1]
        if statement.module == module and last.name != "*" and statement.lineno == statement.end_lineno:
            end = code.span(last)[1]
            return local, [code.splice(end, end, f", {wanted}")]
    line = f"from {module} import {ITEMS}"
    if anchors := related or imports or above[: ast.get_docstring(code.unit.tree) is not None]:
        return local, [replace(code.after(anchors[-1], line), item=wanted)]
    return local, [replace(code.before(outermost(code, user), f"{line}\n"), item=wanted)]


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
    """Whether anything binds the name, other than an import from the package."""
    for node in code.nodes:
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not _is_from(node, package)):
            bound = [each.asname or each.name for each in node.names]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound = [node.id]
        elif isinstance(node, ast.arg):
            bound = [node.arg]
        else:
            bound = [node.name] if isinstance(node, Function | ast.ClassDef) else []
        if name in bound:
            return True
    return False
