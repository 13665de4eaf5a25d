"""Settings for the checks of text that use no model."""

from collections.abc import Callable, Iterable
from typing import Literal

from agentic_guard.runtime.options import require, strings


class Screens:
    """Looks for injection markers and personal data in what comes in, and for leaks in what goes out.

    `markers` says what happens to text with a marker. `secrets` are strings that no answer may hold. `validate` gets
    the answer, and objects by raising, or by returning `False` or a reason. After `retries`, the answer is `fallback`.
    """

    def __init__(
        self,
        *,
        markers: Literal["warn", "block", "ignore"] = "warn",
        redact: bool = True,
        secrets: Iterable[str] = (),
        validate: Callable[[str], object] | None = None,
        retries: int = 2,
        fallback: str = "I cannot give a reliable answer to that.",
    ) -> None:
        require(markers in ("warn", "block", "ignore"), '`markers` is "warn", "block" or "ignore"')
        require(validate is None or callable(validate), "`validate` takes a function of the answer")
        require(type(retries) is int and 0 <= retries <= 2, "`retries` is 0, 1 or 2")
        require(isinstance(fallback, str), "`fallback` takes a string")
        self.markers = markers
        self.redact = redact
        self.secrets = tuple(filter(None, strings(secrets, "secrets")))
        self.validate = validate
        self.retries = retries
        self.fallback = fallback
