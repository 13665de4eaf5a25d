"""Parsing syntax up to Python 3.14 on an older interpreter.

libcst is slow, so it sees only the statements that `ast` refuses, one at a time.
"""

import ast
import re

from agentic_guard.sources.files import UnreadableError
from agentic_guard.sources.lexing import Statement, statements
from agentic_guard.sources.templates import Template, restore_templates

# libcst's parser recurses without a check, and a stack overflow there kills the process.
MAX_NESTING = 200
MAX_CHAIN = 1000

_MAY_BE_NEWER = re.compile(
    r"""\b(?i:r?[ft]r?)["']|\b(?:def|class)\s+\w+\s*\[|\btype\s+\w+\s*[=\[]|^[ \t]*except\b[^:\n]*,""",
    re.MULTILINE,
)
_FIRST_WORD = re.compile(r"@|(?:elif|else|except|finally|try)\b|case\s(?!\s*=)")
_SOFT_KEYWORD = re.compile(r"(?:match|case)\b")
# What must stand before and after a clause for it to parse alone.
_SURROUNDINGS = {
    "@": ("", "\ndef _(): pass"),
    "elif": ("if _: pass\n", ""),
    "else": ("if _: pass\n", ""),
    "try": ("", "\nfinally: pass"),
    "except": ("try: pass\n", ""),
    "finally": ("try: pass\n", ""),
    "case": ("match _:\n ", ""),
}


def parse_newer(text: str) -> ast.Module | None:
    """The tree, with every node on its line; None if the text holds no newer syntax.

    T-strings become f-strings, type aliases become assignments, and type parameters are dropped.
    """
    if not _MAY_BE_NEWER.search(text):
        return None
    pieces: list[str] = []
    templates: dict[tuple[int, int], Template] = {}
    done, line = 0, 1
    for statement in statements(text):
        if not statement.is_closed:
            break  # It swallows the rest of the file, and would pass for deep nesting.
        code = text[statement.start : statement.end]
        if not _MAY_BE_NEWER.search(code):
            continue
        before, after = _surroundings(code, statement)
        if _parses(before + code + after):
            continue
        start_line = line + text.count("\n", done, statement.start)
        if statement.nesting > MAX_NESTING or statement.chain > MAX_CHAIN:
            raise UnreadableError("nested too deeply to parse", start_line)

        from agentic_guard.sources.rewriting import rewrite  # Importing libcst takes longer than a small scan.

        if not (rewritten := rewrite(before, code, after)):
            break  # A real error, which `ast` describes better.
        indent = statement.start - text.rfind("\n", 0, statement.start) - 1
        for (row, column), template in rewritten.templates.items():
            templates[start_line + row, column + (0 if row else indent)] = template
        pieces += text[done : statement.start], rewritten.code
        done, line = statement.end, start_line + code.count("\n")
    if not pieces:
        return None
    return restore_templates(ast.parse("".join(pieces) + text[done:]), templates)


def _surroundings(code: str, statement: Statement) -> tuple[str, str]:
    match = _FIRST_WORD.match(code) or (statement.opens_block and _SOFT_KEYWORD.match(code))
    word = match[0].strip() if match else ""
    before, after = _SURROUNDINGS.get(word, ("", ""))
    if statement.opens_block:
        after = ("\n case _: pass" if word == "match" else "\n  pass") + after
    return before, after + "\n"


def _parses(code: str) -> bool:
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True
