"""Checks of what the user configures. A mistake fails at set-up, where it cannot leave a call unguarded."""

from collections.abc import Iterable

from agentic_guard.errors import UsageError


def require(holds: object, message: str) -> None:
    if not holds:
        raise UsageError(message)


def strings(value: Iterable[str], option: str) -> tuple[str, ...]:
    """A list of strings. One string counts as a list of one, and not as its letters."""
    found = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    require(all(isinstance(each, str) for each in found), f"`{option}` takes a list of strings")
    return found


def amount(value: object, option: str, *, optional: bool = True) -> None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and value >= 0
    require(is_number or (optional and value is None), f"`{option}` takes a number that is not negative")
