"""What each rule is called, and how it maps to OWASP and CWE."""

from dataclasses import dataclass

from agentic_guard.ir import Agent, Confidence, Location, Severity, Step
from agentic_guard.resources import shipped
from agentic_guard.results import Finding


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    name: str
    summary: str
    severities: tuple[Severity, ...]
    """Every severity that it can report, worst first."""
    owasp_llm_ids: tuple[str, ...]
    """The list was renumbered in 2026, so each id carries its year."""
    owasp_agentic_ids: tuple[str, ...]
    cwe_ids: tuple[int, ...]

    def page(self) -> str:
        """The rule's page in the docs, as Markdown."""
        return shipped(f"docs/rules/{self.id}.md").read_text(encoding="utf-8")

    def finding(
        self,
        agent: Agent,
        *,
        subject: str,
        severity: Severity,
        confidence: Confidence,
        location: Location,
        message: str,
        fix_hint: str,
        related: tuple[Location, ...],
        trace: tuple[Step, ...],
        source: str = "",
    ) -> Finding:
        return Finding(
            rule_id=self.id,
            rule_name=self.name,
            severity=severity,
            confidence=confidence,
            message=message,
            fix_hint=fix_hint,
            owasp_llm_ids=self.owasp_llm_ids,
            location=location,
            agent=agent.name,
            agent_location=agent.location,
            subject=subject,
            related_locations=tuple(dict.fromkeys(related)),
            trace=trace,
            source=source,
            mitigations=tuple(dict.fromkeys(f"{each.name} ({each.kind})" for each in agent.mitigations)),
        )


_INJECTION = ("LLM01:2025", "LLM01:2026")
_AGENCY = ("LLM06:2025", "LLM03:2026")

CONFUSED_DEPUTY = Rule(
    id="IG001",
    name="Confused deputy",
    summary="Text that an outsider can write reaches an agent that holds an ungated sink.",
    severities=(Severity.CRITICAL, Severity.HIGH, Severity.MEDIUM, Severity.LOW),
    owasp_llm_ids=_INJECTION + _AGENCY,
    owasp_agentic_ids=("ASI01:2026", "ASI02:2026"),
    cwe_ids=(441, 1427),
)
DYNAMIC_PROMPT = Rule(
    id="IG002",
    name="Dynamic system prompt",
    summary="Run-time text reaches a system prompt.",
    severities=(Severity.HIGH, Severity.MEDIUM, Severity.LOW),
    owasp_llm_ids=_INJECTION,
    owasp_agentic_ids=("ASI01:2026",),
    cwe_ids=(1427,),
)
DANGEROUS_CALL = Rule(
    id="IG003",
    name="Dangerous call in a tool",
    summary="A model-chosen argument reaches a dangerous call unchecked, or a tool hides its effect.",
    severities=(Severity.HIGH, Severity.MEDIUM, Severity.LOW),
    owasp_llm_ids=("LLM05:2025", "LLM10:2026"),
    owasp_agentic_ids=("ASI02:2026", "ASI05:2026"),
    cwe_ids=(78, 94, 89, 22, 918, 1426),
)
FALSE_GATE = Rule(
    id="IG004",
    name="Gate that does not hold",
    summary="Code around a sink looks like an approval and is none.",
    severities=(Severity.HIGH, Severity.MEDIUM),
    owasp_llm_ids=_AGENCY,
    owasp_agentic_ids=("ASI02:2026",),
    cwe_ids=(441,),
)
DATA_CAN_LEAVE = Rule(
    id="IG005",
    name="Data can leave",
    summary="An agent sees outside text and private data, and has a way to send data out.",
    severities=(Severity.MEDIUM,),
    owasp_llm_ids=("LLM02:2025", "LLM02:2026"),
    owasp_agentic_ids=("ASI02:2026",),
    cwe_ids=(201,),
)
POISONED_DESCRIPTION = Rule(
    id="IG006",
    name="Poisoned tool description",
    summary="A tool's description holds invisible text, or orders about secrets, other tools or the user.",
    severities=(Severity.HIGH,),
    owasp_llm_ids=(*_INJECTION, "LLM03:2025", "LLM04:2026"),
    owasp_agentic_ids=("ASI04:2026",),
    cwe_ids=(1427,),
)

RULES = {
    rule.id: rule
    for rule in (CONFUSED_DEPUTY, DYNAMIC_PROMPT, DANGEROUS_CALL, FALSE_GATE, DATA_CAN_LEAVE, POISONED_DESCRIPTION)
}
