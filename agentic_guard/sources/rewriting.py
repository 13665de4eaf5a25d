"""One statement in newer syntax, overwritten in place with Python 3.11. libcst says where its parts are."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, groupby

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider

from agentic_guard.sources.templates import Field, Parts, Template

_T_PREFIX = re.compile(r"""(?i)\b(r?)t(?=r?["'])""")
_SPACE_AFTER_CONVERSION = re.compile(r"(![rsa])( +)(?=[:}])")


@dataclass(frozen=True, slots=True)
class Rewritten:
    code: str
    templates: Mapping[tuple[int, int], Template]
    """By the line and byte column of each stand-in, both counted from 0 within the code."""


def rewrite(before: str, code: str, after: str) -> Rewritten | None:
    """Rewrite `code`, which parses between `before` and `after`. None if it is not valid in any Python 3."""
    text = before + code + after
    # libcst refuses adjacent t-strings, and loses spaces after a conversion. Both changes keep every length,
    # and text is always taken from the original, so a match inside a string does no harm.
    probe = _SPACE_AFTER_CONVERSION.sub(r"\2\1", _T_PREFIX.sub(r"\1f", text))
    try:
        wrapper = MetadataWrapper(cst.parse_module(probe), unsafe_skip_copy=True)  # A parsed tree shares no nodes.
    except (cst.ParserSyntaxError, cst.CSTValidationError, cst.CSTLogicError):
        return None
    rewriter = _Rewriter(text, wrapper.resolve(PositionProvider))
    wrapper.module.visit(rewriter)
    cells = rewriter.cells[len(before) : len(before) + len(code)]
    templates = {}
    for offset, template in rewriter.templates.items():
        lead = "".join(cells[: offset - len(before)])
        templates[lead.count("\n"), _last_line_width(lead)] = template
    return Rewritten("".join(cells), templates)


class _Rewriter(cst.CSTVisitor):
    def __init__(self, text: str, positions: Mapping[cst.CSTNode, CodeRange]) -> None:
        self.cells = list(text)
        """What stands in the place of each character."""
        self.templates: dict[int, Template] = {}
        self._text = text
        self._positions = positions
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def on_visit(self, node: cst.CSTNode) -> bool:
        match node:
            case cst.TypeParameters():
                self._blank(self._span(node.lbracket)[0], self._span(node.rbracket)[1])
                return False
            case cst.TypeAlias():
                self._move_name_first(node)
            case cst.ExceptHandler(type=cst.Tuple(lpar=[]) as types):
                self._parenthesize(types)
            case cst.ExceptStarHandler(type=cst.Tuple(lpar=[]) as types):
                self._parenthesize(types)
            case cst.FormattedString() | cst.ConcatenatedString():
                self._stand_in(node)
                return False
        return True

    def _span(self, node: cst.CSTNode) -> tuple[int, int]:
        start, end = self._positions[node].start, self._positions[node].end
        return self._line_starts[start.line - 1] + start.column, self._line_starts[end.line - 1] + end.column

    def _blank(self, start: int, end: int) -> None:
        self.cells[start:end] = ["\\\n" if each == "\n" else " " * len(each.encode()) for each in self._text[start:end]]

    def _move_name_first(self, alias: cst.TypeAlias) -> None:
        start = self._span(alias)[0]
        name_start, name_end = self._span(alias.name)
        self.cells[start:name_end] = self.cells[name_start:name_end] + self.cells[start:name_start]
        keyword = start + name_end - name_start
        self.cells[keyword : keyword + len("type")] = " " * len("type")

    def _parenthesize(self, types: cst.Tuple) -> None:
        start, end = self._span(types)
        self.cells[start - 1] = self.cells[start - 1].removesuffix(" ") + "("
        self.cells[end - 1] += ")"

    def _stand_in(self, node: cst.FormattedString | cst.ConcatenatedString) -> None:
        strings = list(_adjacent(node))
        if not any(isinstance(each, cst.FormattedString) for each in strings):
            return
        start, end = self._span(strings[0])[0], self._span(strings[-1])[1]
        self._blank(start, end)
        parts: list[str | Field] = []
        for string in strings:
            if isinstance(string, cst.FormattedString):
                parts += self._parts(string.parts, string)
            else:
                parts.append(ast.literal_eval(self._text[slice(*self._span(string))]))
        self.cells[start : start + 2] = "(_"
        self.cells[end - 1] = ")"
        written = self._text[start:end]
        self.templates[start] = Template(_merged(parts), written.count("\n"), _last_line_width(written))

    def _parts(
        self, contents: Iterable[cst.BaseFormattedStringContent], string: cst.FormattedString
    ) -> Iterator[str | Field]:
        for content in contents:
            start, end = self._span(content)
            if not isinstance(content, cst.FormattedStringExpression):
                yield _unescaped(self._text[start:end], string)
                continue
            after = content.equal.whitespace_before if content.equal else content.whitespace_after_expression
            close = self._span(after)[0]
            self.cells[start:close] = "(" + self._text[start + 1 : close]
            self.cells[close] = ")" + self.cells[close].removeprefix(" ")
            content.expression.visit(self)
            conversion = content.conversion
            if content.equal:
                yield self._text[start + 1 : self._span(content.equal.whitespace_after)[1]]
                conversion = conversion or ("r" if content.format_spec is None else None)
            spec = None if content.format_spec is None else _merged(self._parts(content.format_spec, string))
            yield Field(ord(conversion) if conversion else -1, spec)


def _adjacent(node: cst.BaseExpression) -> Iterator[cst.BaseExpression]:
    while isinstance(node, cst.ConcatenatedString):
        yield node.left
        node = node.right
    yield node


def _unescaped(text: str, string: cst.FormattedString) -> str:
    text = text.replace("{{", "{").replace("}}", "}")
    if "r" in string.prefix:
        return text
    # The space keeps a final quote or backslash away from the closing quote.
    return str(ast.literal_eval(f"{string.quote}{text} {string.quote}"))[:-1]


def _merged(parts: Iterable[str | Field]) -> Parts:
    """Neighbouring texts as one, as `ast` gives them."""
    merged: list[str | Field] = []
    for is_field, run in groupby(parts, lambda part: isinstance(part, Field)):
        if is_field:
            merged += run
        elif text := "".join(map(str, run)):
            merged.append(text)
    return tuple(merged)


def _last_line_width(text: str) -> int:
    return len(text.rpartition("\n")[2].encode())
