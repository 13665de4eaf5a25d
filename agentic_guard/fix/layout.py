"""Adding elements to a call, a list or a dict, laid out as those that are there."""

from collections.abc import Sequence
from typing import Any

import libcst as cst

from agentic_guard.fix.splices import UnfixableError
from agentic_guard.sources.lexing import statement_at
from agentic_guard.sources.lowering import MAX_CHAIN, MAX_NESTING

_SPACE = cst.SimpleWhitespace(" ")
_NOTHING = cst.SimpleWhitespace("")
_BRACKETS = {cst.Call: "_({})", cst.List: "[{}]", cst.Dict: "{{{}}}"}


def extended(code: str, additions: Sequence[str]) -> str:
    node = _parsed(code)
    field = "args" if isinstance(node, cst.Call) else "elements"
    for addition in additions:
        new = getattr(_parsed(_BRACKETS[type(node)].format(addition)), field)[0]
        node = _with_argument(node, new) if isinstance(node, cst.Call) else _with_element(node, new)
    return cst.Module([]).code_for_node(node)


def _parsed(code: str) -> cst.Call | cst.List | cst.Dict:
    # A chain of calls may span lines that only its surroundings join.
    enclosed = f"({code})"
    statement = statement_at(enclosed, 0)
    if statement.nesting > MAX_NESTING or statement.chain > MAX_CHAIN:
        raise UnfixableError("its code is nested too deeply to rewrite")
    try:
        node = cst.parse_expression(enclosed).with_changes(lpar=(), rpar=())
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError) as error:
        raise UnfixableError("its code cannot be rewritten") from error
    if not isinstance(node, cst.Call | cst.List | cst.Dict):
        raise UnfixableError("its code cannot be rewritten")
    return node


def _with_argument(call: cst.Call, new: cst.Arg) -> cst.Call:
    if not call.args:
        return call.with_changes(args=[new])
    last = call.args[-1]
    if isinstance(last.value, cst.GeneratorExp) and not last.value.lpar:
        raise UnfixableError("its code cannot be rewritten")
    comma = last.comma if isinstance(last.comma, cst.Comma) else None
    closing = comma.whitespace_after if comma else last.whitespace_after_arg
    between, closing = _gaps(call.whitespace_before_args, call.args, closing)
    last = last.with_changes(comma=cst.Comma(whitespace_after=between), whitespace_after_arg=_NOTHING)
    if comma:
        new = new.with_changes(comma=cst.Comma(whitespace_after=closing))
    else:
        new = new.with_changes(whitespace_after_arg=closing)
    return call.with_changes(args=[*call.args[:-1], last, new])


def _with_element(node: Any, new: Any) -> Any:
    if not node.elements:
        return node.with_changes(elements=[new])
    left, right = ("lbracket", "rbracket") if isinstance(node, cst.List) else ("lbrace", "rbrace")
    last, bracket = node.elements[-1], getattr(node, right)
    between, closing = _gaps(getattr(node, left).whitespace_after, node.elements, bracket.whitespace_before)
    if isinstance(last.comma, cst.Comma):
        new = new.with_changes(comma=cst.Comma())
    elements = [*node.elements[:-1], last.with_changes(comma=cst.Comma(whitespace_after=between)), new]
    return node.with_changes(elements=elements, **{right: bracket.with_changes(whitespace_before=closing)})


def _gaps(opening: Any, elements: Sequence[Any], closing: Any) -> tuple[Any, Any]:
    """The space before a new last element, and after it. A comment stays with the element that it followed."""
    before_last = elements[-2].comma.whitespace_after if len(elements) > 1 else opening
    if not isinstance(before_last, cst.ParenthesizedWhitespace):
        return _SPACE, closing
    line_break = before_last.with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
    if not isinstance(closing, cst.ParenthesizedWhitespace):
        return line_break, closing
    bare = closing.with_changes(first_line=cst.TrailingWhitespace())
    return line_break.with_changes(first_line=closing.first_line), bare
