"""IG002: run-time text reaches a system prompt."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Confidence, OriginKind, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import DYNAMIC_PROMPT
from agentic_guard.rules.reach import Reach

# Worst first.
_KINDS: dict[OriginKind, tuple[Severity, Confidence, str]] = {
    "source": (Severity.HIGH, Confidence.HIGH, "text that an outsider can write"),
    "remote": (Severity.HIGH, Confidence.HIGH, "a remote user's text"),
    "local": (Severity.MEDIUM, Confidence.HIGH, "the local user's text"),
    "model": (Severity.MEDIUM, Confidence.HIGH, "a model's output"),
    "named": (Severity.MEDIUM, Confidence.LOW, "a value that is named like a user's text"),
    "file": (Severity.LOW, Confidence.MEDIUM, "a file that is read at run time"),
    "unseen": (Severity.LOW, Confidence.LOW, "a value whose origin the code does not show"),
}
_FIX = "Keep the system prompt constant, and pass this text in a user message or a tool result, marked as data."


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for prompt in agent.prompts:
        origin = min(prompt.origins, key=lambda each: list(_KINDS).index(each.kind), default=None)
        if origin is None:
            continue
        severity, confidence, what = _KINDS[origin.kind]
        yield DYNAMIC_PROMPT.finding(
            agent,
            subject=origin.label.replace("`", ""),
            severity=severity,
            confidence=confidence,
            location=prompt.location,
            message=f"The system prompt of agent `{agent.name}` holds {what}, from {origin.label}.",
            fix_hint=_FIX,
            related=(origin.location,),
            trace=(
                Step(origin.location, f"{origin.label} is {what}"),
                *(step for step in origin.steps if step.location != prompt.location),
                Step(prompt.location, f"it becomes the system prompt of `{agent.name}`"),
            ),
        )
