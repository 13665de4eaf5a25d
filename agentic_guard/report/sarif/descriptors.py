"""The rules. GitHub takes an alert's severity from its rule, so each severity of a rule is listed apart."""

import sarif_om as om

from agentic_guard.ir import Severity
from agentic_guard.rules.catalog import RULES, Rule

LEVELS = {
    Severity.CRITICAL: "error",
    Severity.HIGH: "error",
    Severity.MEDIUM: "warning",
    Severity.LOW: "note",
    Severity.INFO: "note",
}
_SCORES = {
    Severity.CRITICAL: "9.5",
    Severity.HIGH: "8.0",
    Severity.MEDIUM: "5.5",
    Severity.LOW: "2.0",
    Severity.INFO: "0.0",
}
_MAX_TAGS = 10


def descriptor_id(rule_id: str, severity: Severity) -> str:
    return f"{rule_id}-{severity}"


def descriptors() -> list[om.ReportingDescriptor]:
    """The same list for every scan."""
    return [_descriptor(rule, severity) for rule in RULES.values() for severity in rule.severities]


def _descriptor(rule: Rule, severity: Severity) -> om.ReportingDescriptor:
    page = rule.page()
    owasp = [*rule.owasp_llm_ids, *rule.owasp_agentic_ids]
    tags = ["security", rule.id, *(f"external/cwe/cwe-{number}" for number in rule.cwe_ids), *owasp]
    return om.ReportingDescriptor(
        id=descriptor_id(rule.id, severity),
        name=rule.name,
        short_description=om.MultiformatMessageString(rule.name),
        full_description=om.MultiformatMessageString(rule.summary),
        help=om.MultiformatMessageString(page, markdown=page),
        default_configuration=om.ReportingConfiguration(level=LEVELS[severity]),
        properties={
            "tags": tags[:_MAX_TAGS],
            "precision": "high",
            "security-severity": _SCORES[severity],
            "owasp": owasp,
        },
    )
