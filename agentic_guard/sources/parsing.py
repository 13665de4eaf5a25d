"""Text to a syntax tree, or to the reason why there is none."""

import ast
import re
import warnings

from agentic_guard.sources.files import UnreadableError, left_by_git
from agentic_guard.sources.lowering import parse_newer
from agentic_guard.sources.magics import dedent_cell, mask_magics

_PYTHON_2 = re.compile(r"Missing parentheses in call to|leading zeros in decimal integer")


def parse(text: str, *, is_cell: bool = False) -> ast.Module:
    """Parse text whose lines end in `\\n`. Raises UnreadableError only."""
    try:
        # The parser warns of the scanned code's faults, such as invalid escapes.
        with warnings.catch_warnings(action="ignore"):
            return _parse(text, is_cell)
    except SyntaxError as error:
        raise left_by_git(text) or _explained(error) from error
    except (RecursionError, MemoryError) as error:
        raise UnreadableError("nested too deeply to parse") from error
    except ValueError as error:
        raise UnreadableError(f"cannot be parsed: {error}") from error


def _parse(text: str, is_cell: bool) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:
        # Scripts that were exported from a notebook keep their magics too.
        text = mask_magics(dedent_cell(text) if is_cell else text)
    try:
        return ast.parse(text)
    except SyntaxError:
        if tree := parse_newer(text):
            return tree
        raise


def _explained(error: SyntaxError) -> UnreadableError:
    if "too many nested" in error.msg:
        return UnreadableError("nested too deeply to parse", error.lineno)
    cause = "looks like Python 2" if _PYTHON_2.match(error.msg) else "syntax error"
    return UnreadableError(f"{cause}: {error.msg}", error.lineno)
