"""Telling a test from a script with a test's name: people call it `test_agent.py` when they try an agent out."""

import re
from collections import Counter
from pathlib import Path

from agentic_guard.sources.imports import code_bytes

_NAME = re.compile(r"(?:test_.*|.*_test|tests?|conftest)\.(?:py|ipynb)")
_SCAFFOLDING = re.compile(rb"^[ \t]*(?:class[ \t]+\w+\([\w.]*TestCase\b|@(?:\w+\.)?(?:fixture|mark)\b)", re.MULTILINE)
_DEFINED = re.compile(rb"^[ \t]*(?:async[ \t]+)?def[ \t]+(test\w*)\(", re.MULTILINE)
_DEFINED_OR_CALLED = re.compile(rb"\b(test\w*)\(")


def is_test_file(name: str, path: Path) -> bool:
    """Whether it has a test's name, and defines fixtures or tests that only a test runner would call."""
    if not _NAME.fullmatch(name):
        return False
    code = code_bytes(path)
    if _SCAFFOLDING.search(code):
        return True
    mentions = Counter(_DEFINED_OR_CALLED.findall(code))
    return any(mentions[function] == count for function, count in Counter(_DEFINED.findall(code)).items())
