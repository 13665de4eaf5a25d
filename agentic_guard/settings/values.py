"""The value of each setting, checked alike whether a config file or a flag gives it."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from agentic_guard.errors import UsageError
from agentic_guard.rules.catalog import RULES

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Values:
    given: Mapping[str, object]
    prefix: str
    """Goes before a key in a message: `--`, or the file's name."""

    def error(self, key: str, problem: str) -> UsageError:
        return UsageError(f"{self.prefix}{key}: {problem}")

    def text(self, key: str) -> str | None:
        value = self.given.get(key)
        if value is None or isinstance(value, str):
            return value
        raise self.error(key, f"expected text in quotes, not {value!r}")

    def texts(self, key: str) -> list[str]:
        value = self.given.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.error(key, f"expected a list of texts in quotes, not {value!r}")
        return list(map(str, items))

    def choice(self, key: str, kind: type[Choice]) -> Choice | None:
        if (text := self.text(key)) is None:
            return None
        try:
            return kind(text.strip().lower())
        except ValueError:
            raise self.error(key, unknown("value", text, [each.value for each in kind])) from None

    def rules(self, key: str) -> set[str] | None:
        if key not in self.given:
            return None
        ids = [each for text in self.texts(key) for each in text.replace(",", " ").split()]
        for each in ids:
            if each.upper() not in RULES:
                raise self.error(key, unknown("rule", each, RULES))
        return {each.upper() for each in ids}


def unknown(what: str, wrong: str, valid: Collection[str]) -> str:
    """Names the mistake, the nearest valid word, and all the valid ones."""
    folded = {each.lower(): each for each in valid}

    def likeness(word: str) -> tuple[float, bool]:
        return difflib.SequenceMatcher(None, wrong.lower()[:100], word).ratio(), wrong.lower().endswith(word[-1])

    nearest = max(folded, key=likeness)
    hint = f"; did you mean `{folded[nearest]}`?" if likeness(nearest)[0] >= 0.5 else ""
    return f"unknown {what} `{wrong}`{hint} (valid: {', '.join(valid)})"
