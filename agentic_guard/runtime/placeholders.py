"""Personal data, and what stands for it in one run."""

import re
from collections.abc import Callable
from secrets import token_hex
from threading import Lock

from agentic_guard.runtime.patterns import number_kind, split_emails, split_numbers

_PLACEHOLDER = re.compile(r"\[(?:EMAIL|CARD|SSN)_([0-9a-f]{6})_([0-9]{1,9})\]")
# Each value takes time, and memory for the rest of the run.
_MOST_VALUES = 5000
_CUT = "[The guard withheld the rest of this text, which has too much personal data.]"


class UnknownPlaceholder(LookupError):
    pass


class Placeholders:
    def __init__(self) -> None:
        # With a bare counter, an outsider could name a value unseen, and a stored conversation's placeholder would
        # come to mean someone else after a restart.
        self._tag = token_hex(3)
        self._names: dict[str, str] = {}
        self._values: list[str] = []
        self._lock = Lock()

    def redact(self, text: str) -> str:
        text = self._replace(split_emails(text, _MOST_VALUES + 1), lambda _: "EMAIL")
        return self._replace(split_numbers(text, _MOST_VALUES + 1), number_kind)

    def restore(self, text: str) -> str:
        return _PLACEHOLDER.sub(self._value, text)

    def _replace(self, parts: list[str], kind_of: Callable[[str], str | None]) -> str:
        if len(parts) // 2 > _MOST_VALUES:
            parts[-3:] = [parts[-3] + _CUT]
        found, names, values = parts[1::2], self._names, self._values
        with self._lock:
            for value in found:
                if value not in names:
                    values.append(value)
                    kind = kind_of(value)
                    names[value] = f"[{kind}_{self._tag}_{len(values)}]" if kind else value
        parts[1::2] = map(names.__getitem__, found)
        return "".join(parts)

    def _value(self, match: re.Match[str]) -> str:
        if match[1] != self._tag or not 0 < int(match[2]) <= len(self._values):
            raise UnknownPlaceholder
        return self._values[int(match[2]) - 1]
