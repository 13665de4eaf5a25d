"""SARIF 2.1.0, shaped for GitHub code scanning and GitLab."""

import attrs
import sarif_om as om

from agentic_guard import __version__
from agentic_guard.ir import Diagnostic
from agentic_guard.report.escape import to_json
from agentic_guard.report.sarif.alerts import alerts, identities, to_result
from agentic_guard.report.sarif.descriptors import descriptors
from agentic_guard.report.sarif.messages import message
from agentic_guard.report.sarif.places import Places
from agentic_guard.report.summary import NO_AGENT
from agentic_guard.results import Notice, ScanResult

# GitLab's limit, and the number that GitHub keeps.
MAX_RESULTS = 5000


def render(result: ScanResult) -> str:
    places = Places(result.root)
    agents = identities((*result.agents, *result.servers), places)
    found = alerts(result.findings)
    notifications = [_notification(diagnostic, places) for diagnostic in result.diagnostics]
    notifications += [_notice(notice, places) for notice in result.notices]
    if not (result.agents or result.servers):
        notifications.append(om.Notification(message(NO_AGENT), properties={"kind": "no-agent"}))
    if len(found) > MAX_RESULTS:
        text = f"Only the worst {MAX_RESULTS} of {len(found)} results are listed. The JSON report has them all."
        notifications.append(om.Notification(message(text), properties={"kind": "truncated"}))
    invocation = om.Invocation(
        execution_successful=all(diagnostic.kind != "internal" for diagnostic in result.diagnostics),
        tool_execution_notifications=notifications,
    )
    run = om.Run(
        tool=om.Tool(om.ToolComponent(name="agentic-guard", semantic_version=__version__, rules=descriptors())),
        column_kind="unicodeCodePoints",
        invocations=[invocation],
        results=[to_result(findings, places, agents) for findings in found[:MAX_RESULTS]],
    )
    log = om.SarifLog(runs=[run], version="2.1.0", schema_uri="https://json.schemastore.org/sarif-2.1.0.json")
    return to_json(_plain(log))


def _notification(diagnostic: Diagnostic, places: Places) -> om.Notification:
    cell = "" if diagnostic.cell is None else f" (cell {diagnostic.cell})"
    return om.Notification(
        message(f"Not analysed: {places.path(diagnostic.file)}{cell}: {diagnostic.message}"),
        level="error" if diagnostic.kind == "internal" else "warning",
        locations=[places.of_diagnostic(diagnostic)],
        properties={"kind": diagnostic.kind},
    )


def _notice(notice: Notice, places: Places) -> om.Notification:
    return om.Notification(
        message(f"{places.path(notice.file)}: {notice.message}"),
        level="note",
        locations=[places.of_diagnostic(notice)],
        properties={"kind": notice.kind},
    )


def _plain(value: object) -> object:
    """sarif-om has no serialiser of its own: each field carries its name in the schema."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not attrs.has(kind := type(value)):
        return value
    return {
        field.metadata["schema_property_name"]: _plain(item)
        for field in attrs.fields(kind)
        if (item := getattr(value, field.name)) is not None and _worth_writing(field, item)
    }


def _worth_writing(field: "attrs.Attribute[object]", value: object) -> bool:
    # Readers disagree on what a missing level means. No field with a computed default is set here.
    return field.name == "level" or (value != field.default and not hasattr(field.default, "factory"))
