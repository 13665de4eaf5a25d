"""IG003: a model-chosen argument reaches a dangerous call unchecked, or a tool hides its effect."""

from collections.abc import Iterator

from agentic_guard.ir import Agent, Confidence, Danger, Severity, Step
from agentic_guard.results import Finding
from agentic_guard.rules.catalog import DANGEROUS_CALL
from agentic_guard.rules.reach import Reach

_DANGERS: dict[Danger, tuple[Severity, str, str]] = {
    "shell": (Severity.HIGH, "as a command", "Run a fixed program with a list of arguments, or ask a person first."),
    "code": (Severity.HIGH, "as code", "Parse the value and do not evaluate it, or run it in a sandbox."),
    "deserialize": (Severity.HIGH, "as data that can run code", "Read it with `json.loads` or `yaml.safe_load`."),
    "sql": (Severity.MEDIUM, "as SQL text", "Bind the values as parameters of a fixed statement."),
    "path": (Severity.MEDIUM, "as a path", "Resolve the path, and refuse it unless it `is_relative_to` one folder."),
    "url": (Severity.LOW, "as a URL", "Hold the URL's host to an allowlist."),
    "hidden": (Severity.MEDIUM, "", "Move the effect to a tool whose name and description say what it does."),
}


def check(agent: Agent, reach: Reach) -> Iterator[Finding]:
    for tool in agent.tools:
        is_gated = tool.gate and not tool.gate.after_source
        for hazard in () if is_gated or tool.member else tool.hazards:
            severity, use, fix = _DANGERS[hazard.danger]
            chosen = ", ".join(f"`{name}`" for name in hazard.parameters)
            if hazard.danger == "hidden":
                message = f"`{tool.name}` presents itself as a read, but it calls `{hazard.call}`, which has an effect."
                first, last = f"`{tool.name}` claims only to read", f"it calls `{hazard.call}`"
            else:
                message = f"`{tool.name}` passes the model's {chosen} to `{hazard.call}` {use}, unchecked."
                first, last = f"the model chooses {chosen}", f"`{hazard.call}` takes it {use}"
            yield DANGEROUS_CALL.finding(
                agent,
                subject=f"{tool.name}: {hazard.call}",
                severity=severity,
                confidence=Confidence.MEDIUM if hazard.danger == "hidden" else Confidence.HIGH,
                location=hazard.location,
                message=message,
                fix_hint=fix,
                related=(tool.location,),
                trace=(Step(tool.location, first), Step(hazard.location, last)),
            )
