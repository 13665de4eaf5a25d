"""Keeps text from scanned code inert, in a terminal and in a CI log."""

import json
import re

# GitHub and Azure runners obey `##[command]` and `##vso[command]` anywhere in a line.
_LOG_COMMAND = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)
# Characters that `str.isprintable` accepts and a screen leaves blank: joiners, fillers and variation selectors.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def visible(text: str, encoding: str = "utf-8") -> str:
    """One line, with a backslash escape for all that a reader could not see or the encoding cannot hold."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else _escaped(char) for char in text)
    if not text.isascii():
        text = _BLANK.sub(lambda match: _escaped(match[0]), text)
        text = text.encode(encoding, "backslashreplace").decode(encoding)
    return _LOG_COMMAND.sub(r"\1\\x5b", text)


def to_json(document: object) -> str:
    """JSON in printable ASCII, which fits any stream and decodes to exactly the text that went in."""
    return _LOG_COMMAND.sub(r"\1\\u005b", json.dumps(document, indent=2)) + "\n"


def _escaped(char: str) -> str:
    return char.encode("unicode_escape").decode("ascii")
