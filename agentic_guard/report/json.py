"""The JSON report. Its keys are a promise, so each is written out: a change to the IR changes none of them."""

from agentic_guard.ir import Agent, Diagnostic, Evidence, Gate, Location, Sink, Step, Tool
from agentic_guard.report.escape import to_json
from agentic_guard.results import AcceptedGap, Finding, Ignored, Notice, ScanResult

Object = dict[str, object]


def render(result: ScanResult) -> str:
    return to_json(
        {
            "version": 1,
            "clean": result.clean,
            "files_scanned": result.files_scanned,
            "tools_seen": result.tools_seen,
            "agents_seen": result.agents_seen,
            "findings": [_finding(finding) for finding in result.findings],
            "agents": [agent_object(agent) for agent in result.agents],
            "servers": [agent_object(server) for server in result.servers],
            "diagnostics": [diagnostic_object(diagnostic) for diagnostic in result.diagnostics],
            "ignored": [_ignored(each) for each in result.ignored],
            "baselined": [_finding(finding) for finding in result.baselined],
            "findings_hidden": result.findings_hidden,
            "accepted_gaps": [_accepted(gap) for gap in result.accepted_gaps],
            "notices": [diagnostic_object(notice) for notice in result.notices],
        }
    )


def _finding(finding: Finding) -> Object:
    return {
        "rule_id": finding.rule_id,
        "rule_name": finding.rule_name,
        "severity": finding.severity,
        "confidence": finding.confidence,
        "message": finding.message,
        "fix_hint": finding.fix_hint,
        "owasp_llm_ids": finding.owasp_llm_ids,
        "fingerprint": finding.fingerprint,
        "agent": finding.agent,
        "agent_location": location_object(finding.agent_location),
        "subject": finding.subject,
        "location": location_object(finding.location),
        "related_locations": [location_object(location) for location in finding.related_locations],
        "trace": [_step(step) for step in finding.trace],
        "mitigations": finding.mitigations,
    }


def _ignored(ignored: Ignored) -> Object:
    return {**_finding(ignored.finding), "reason": ignored.reason, "comment": location_object(ignored.comment)}


def _accepted(gap: AcceptedGap) -> Object:
    return {**diagnostic_object(gap.diagnostic), "by": gap.by, "reason": gap.reason}


def agent_object(agent: Agent) -> Object:
    return {
        "name": agent.name,
        "framework": agent.framework,
        "location": location_object(agent.location),
        "tools": [tool_object(tool) for tool in agent.tools],
        "unresolved": [_step(step) for step in agent.unresolved],
    }


def tool_object(tool: Tool) -> Object:
    return {
        "name": tool.name,
        "location": location_object(tool.location),
        "source": tool.source and _evidence(tool.source),
        "private": tool.private and _evidence(tool.private),
        "sink": tool.sink and _sink(tool.sink),
        "outlet": tool.outlet and _evidence(tool.outlet),
        "gate": tool.gate and _gate(tool.gate),
    }


def _sink(sink: Sink) -> Object:
    return {"level": sink.level, **_evidence(sink.evidence)}


def _evidence(evidence: Evidence) -> Object:
    return {"basis": evidence.basis, "reason": evidence.reason, "confidence": evidence.confidence}


def _gate(gate: Gate) -> Object:
    return {"kind": gate.kind, "description": gate.description, "location": location_object(gate.location)}


def _step(step: Step) -> Object:
    return {"location": location_object(step.location), "message": step.message}


def location_object(location: Location) -> Object:
    return {"file": location.file, "line": location.line, "column": location.column, **_known(cell=location.cell)}


def diagnostic_object(diagnostic: Diagnostic | Notice) -> Object:
    place = _known(line=diagnostic.line, cell=diagnostic.cell)
    return {"file": diagnostic.file, **place, "kind": diagnostic.kind, "message": diagnostic.message}


def _known(**values: int | None) -> Object:
    return {key: value for key, value in values.items() if value is not None}
