"""Findings to results. GitHub may merge two results of one rule on one line, so a result holds several findings."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import accumulate, chain

import sarif_om as om

from agentic_guard.ir import Agent, Location
from agentic_guard.report.escape import visible
from agentic_guard.report.groups import grouped, worst_first
from agentic_guard.report.sarif.descriptors import LEVELS, descriptor_id
from agentic_guard.report.sarif.messages import link, literal, with_list
from agentic_guard.report.sarif.places import Places, in_cell
from agentic_guard.results import Finding, owner

# What GitHub keeps of one result.
_MAX_RELATED, _MAX_STEPS = 100, 1000


def alerts(findings: Iterable[Finding]) -> list[list[Finding]]:
    """An agent's findings of one rule, joined with those of other agents that point at the same line.

    A fault in a tool stands by itself, at its own line, whichever agent holds the tool.
    """

    def holder(finding: Finding) -> tuple[str, Location]:
        return finding.rule_id, finding.agent_location if owner(finding) else finding.location

    def line(group: list[Finding]) -> tuple[str, str, int | None, int]:
        place = group[0].location
        return group[0].rule_id, place.file, place.cell, place.line

    return [worst_first(chain(*groups)) for groups in grouped(grouped(worst_first(findings), holder), line)]


def identities(agents: Iterable[Agent], places: Places) -> dict[Location, str]:
    """A name for each agent that outlasts moved lines, and changes to its findings."""
    in_order = sorted(agents, key=lambda agent: agent.location.order)
    return {
        agent.location: ascii((places.path(agent.location.file), agent.name, index))
        for namesakes in grouped(in_order, lambda agent: (agent.location.file, agent.name))
        for index, agent in enumerate(namesakes)
    }


def to_result(findings: list[Finding], places: Places, agents: dict[Location, str]) -> om.Result:
    worst = findings[0]
    related = _related(findings)
    agent = agents.get(worst.agent_location) if owner(worst) else None
    identity = f"{worst.rule_id} {agent or worst.fingerprint}"
    return om.Result(
        rule_id=descriptor_id(worst.rule_id, worst.severity),
        level=LEVELS[worst.severity],
        message=_message(findings, [places.label(location) for location in related]),
        locations=[places.of(worst.location)],
        related_locations=[places.of(location, location_id=index) for index, location in enumerate(related, 1)] or None,
        code_flows=_code_flows(findings, places) or None,
        # GitHub's own key is left to its upload action, which warns about any value but its own.
        partial_fingerprints={"agenticGuard/v1": sha256(identity.encode()).hexdigest()[:32]},
        properties={
            **({} if worst.location.cell is None else {"cell": worst.location.cell, "line": worst.location.line}),
            "findings": [_details(finding) for finding in findings],
        },
    )


def _related(findings: list[Finding]) -> list[Location]:
    own = (finding.location for finding in findings)
    _primary, *others = dict.fromkeys(chain(own, *(finding.related_locations for finding in findings)))
    return others[:_MAX_RELATED]


def _message(findings: list[Finding], related: list[str]) -> om.Message:
    worst, *others = findings
    text = literal(worst.message)
    if worst.location.cell is not None:
        text += f" In {in_cell(worst.location)}."
    text = with_list(text, "Also", [literal(_title(finding, worst)) for finding in others])
    return om.Message(text=with_list(text, "See", [link(label, index) for index, label in enumerate(related, 1)]))


def _title(finding: Finding, worst: Finding) -> str:
    agent = "" if finding.agent == worst.agent else f" of agent `{finding.agent}`"
    return f"`{finding.subject}`{agent} ({finding.severity})"


def _code_flows(findings: list[Finding], places: Places) -> list[om.CodeFlow]:
    traced = [finding for finding in findings if finding.trace]
    totals = accumulate(len(finding.trace) for finding in traced)
    return [_code_flow(finding, places) for finding, total in zip(traced, totals, strict=True) if total <= _MAX_STEPS]


def _code_flow(finding: Finding, places: Places) -> om.CodeFlow:
    steps = [om.ThreadFlowLocation(location=places.of(step.location, step.message)) for step in finding.trace]
    return om.CodeFlow([om.ThreadFlow(steps)], message=om.Message(text=literal(finding.message)))


def _details(finding: Finding) -> dict[str, object]:
    return {
        "agent": visible(finding.agent),
        "subject": visible(finding.subject),
        "severity": finding.severity,
        "confidence": finding.confidence,
        "fix": visible(finding.fix_hint),
        "mitigations": [visible(name) for name in finding.mitigations],
        "fingerprint": finding.fingerprint,
    }
