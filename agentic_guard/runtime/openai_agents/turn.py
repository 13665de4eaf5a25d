"""One call of the runner. The SDK's tasks inherit it, so it follows handoffs and agents as tools."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from agentic_guard.runtime.guard import Guard, Run


@dataclass(slots=True)
class Turn:
    guard: Guard
    run: Run
    options: dict[str, Any]
    caller: Run | None
    """The run in whose tool the runner was called."""
    requests: dict[int, tuple[int, list[Any], bytes]] = field(default_factory=dict)
    """The tokens, the input and the digest of the user's last message of each model call in progress."""
    answered: bool = False


TURN: ContextVar[Turn | None] = ContextVar("turn", default=None)
