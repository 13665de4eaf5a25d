"""What the guard decides, what it asks, and how a decision is logged."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal

from agentic_guard.runtime.patterns import SECRET_NAME, mask

Check = Literal["input", "model_call", "call", "result", "output"]

REASONS = {
    "read": "The tool only reads.",
    "no_source": "No outside text has entered the conversation.",
    "approved": "The approver agreed.",
    "audited": "The audit found no sign that outside text caused the call.",
    "within_budget": "The budget allows it.",
    "passed": "No check objected.",
    "source": "It is outside text.",
    "sink_after_source": "It has an effect, and outside text has entered the conversation.",
    "unclassified_after_source": "It may have an effect, and outside text has entered the conversation.",
    "composed_url": "The model composed a URL, which can carry data out.",
    "write": "The policy wants approval for every call of it.",
    "denied": "The approver did not agree.",
    "no_approver": "It needs approval, and there is nobody to ask.",
    "error": "A check failed.",
    "timeout": "A check took too long.",
    "unknown_placeholder": "A placeholder in it stands for nothing that is still known. Get the value again.",
    "tool_not_allowed": "The policy does not allow this tool.",
    "parameter_not_allowed": "The policy does not allow one of these parameters.",
    "arguments_not_mapping": "The arguments are not a mapping of names to values.",
    "instruction_in_arguments": "An argument reads like instructions.",
    "call_cap": "The tool has been called as often as the policy allows.",
    "run_ended": "Too many calls were refused, so the conversation is over.",
    "dropped": "It was flagged as a possible attack.",
    "request_tokens": "The request has more tokens than the budget allows.",
    "conversation_tokens": "The conversation has used up its tokens.",
    "calls_per_minute": "There have been too many model calls in the last minute.",
    "spend_per_day": "The day's spend is used up.",
    "marker": "It has a known marker of prompt injection.",
    "leak": "It holds a secret, or an image whose address can carry data out.",
    "invalid_output": "It did not pass validation.",
    "scout_warning": "It may be part of a prompt injection.",
    "scout_block": "It is likely to be part of a prompt injection.",
    "auditor_block": "Outside text appears to have caused it.",
}

_LOG = logging.getLogger("agentic_guard.runtime")
_LONGEST_LOGGED = 200
_MOST_LOGGED = 20
# Masking goes on past the cut, so that the cut leaves no half of a secret.
_MASKED_REACH = 3 * _LONGEST_LOGGED


@dataclass(frozen=True, slots=True)
class Decision:
    """One verdict. It is true if and only if it allows."""

    check: Check
    allowed: bool
    reason: str
    """A stable code."""
    tool: str = ""
    detail: str = ""
    """What a layer adds, such as a score or an error's type. It is for people, and not for the model."""
    arguments: Any = field(default=None, compare=False, repr=False)
    """What to call the tool with, placeholders restored. In `Run.decisions` it is masked."""

    def __bool__(self) -> bool:
        return self.allowed

    @property
    def message(self) -> str:
        """A sentence that is safe to give to the model."""
        return f"{'Allowed' if self.allowed else 'Refused'} by the guard ({self.reason}). {REASONS[self.reason]}"


@dataclass(frozen=True, slots=True)
class Request:
    """What the approver is asked. `str()` shows it with every control character escaped."""

    run: str
    tool: str
    arguments: Mapping[str, Any]
    origins: Mapping[str, str]
    """For each argument: `user`, a tool's name, `untrusted` or `model`; several are joined by commas."""
    sources: tuple[str, ...]
    """All that has brought outside text into the conversation."""
    reason: str
    detail: str = ""

    def __str__(self) -> str:
        lines = [f"{self.tool} needs approval. {REASONS[self.reason]} {self.detail}".strip()]
        lines += (f"  {name} = {value!r} (from {self.origins[name]})" for name, value in self.arguments.items())
        lines += [f"Outside text so far: {', '.join(self.sources)}"] * bool(self.sources)
        return "\n".join("".join(c if c.isprintable() else repr(c)[1:-1] for c in line) for line in lines)


class Refused(Exception):
    """The conversation cannot go on: a budget is spent, the policy ended it, or a structured answer failed."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        self.decision = decision

    def __str__(self) -> str:
        return self.decision.message


def failure(check: Check, error: Exception, tool: str = "") -> Decision:
    """An error's own message may hold anything, so only its type is kept."""
    return Decision(check, False, "timeout" if isinstance(error, TimeoutError) else "error", tool, type(error).__name__)


def logged(run: str, decision: Decision, secrets: tuple[str, ...]) -> Decision:
    """Write the decision's one record, and return its masked copy."""
    masked = replace(
        decision,
        tool=_masked(decision.tool, secrets),
        detail=_masked(decision.detail, secrets),
        arguments=_masked(decision.arguments, secrets),
    )
    fields = {name: getattr(masked, name) for name in ("check", "tool", "allowed", "reason", "detail", "arguments")}
    _LOG.log(
        logging.INFO if masked.allowed else logging.WARNING,
        "run=%s check=%s tool=%r allowed=%s reason=%s",
        *(run, masked.check, masked.tool, masked.allowed, masked.reason),
        extra={"run": run, **fields},
    )
    return masked


def _names_secret(key: object) -> bool:
    return isinstance(key, str) and bool(SECRET_NAME.search(key))


def _masked(value: object, secrets: tuple[str, ...], depth: int = 3) -> Any:
    if value is None or isinstance(value, bool) or (isinstance(value, str) and not value):
        return value
    if isinstance(value, Mapping) and depth:
        return {
            _masked(key, secrets, 0): "***" if _names_secret(key) else _masked(held, secrets, depth - 1)
            for key, held in islice(value.items(), _MOST_LOGGED)
        }
    if isinstance(value, list | tuple) and depth:
        return [_masked(held, secrets, depth - 1) for held in value[:_MOST_LOGGED]]
    if not isinstance(value, str | int | float):
        return f"<{type(value).__name__}>"
    text = whole = str(value) if not isinstance(value, int) or value.bit_length() < 256 else "<int>"
    for secret in secrets:
        text = text.replace(secret, "***")
    text = mask(text[:_MASKED_REACH])[:_LONGEST_LOGGED]
    return value if text == whole != "<int>" else text
