import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft4Validator, FormatChecker
from report_samples import (
    AGENTS,
    FINDINGS,
    OPS,
    at,
    dangerous_call,
    finding,
    full_result,
    notebook,
    rendered,
    result,
    result_holding,
    server_sink,
)

from agentic_guard import __version__
from agentic_guard.ir import Diagnostic, Severity
from agentic_guard.report import sarif
from agentic_guard.results import ScanResult
from agentic_guard.rules.catalog import RULES

# The unmodified OASIS schema, errata 01.
SCHEMA = json.loads((Path(__file__).parent / "sarif-schema-2.1.0.json").read_bytes())
VALIDATOR = Draft4Validator(SCHEMA, format_checker=FormatChecker(["uri", "uri-reference"]))


def run_of(scanned: ScanResult) -> Any:
    log = json.loads(rendered(scanned, "sarif"))
    VALIDATOR.validate(log)
    return log["runs"][0]


def only_result(scanned: ScanResult) -> Any:
    (only,) = run_of(scanned)["results"]
    return only


def place_of(scanned: ScanResult) -> Any:
    return only_result(scanned)["locations"][0]["physicalLocation"]


def notifications(run: Any) -> list[str]:
    return [each["message"]["text"] for each in run["invocations"][0]["toolExecutionNotifications"]]


@pytest.mark.usefixtures("short_pages")
def test_snapshot(snapshot: Callable[[str, str], None]) -> None:
    run_of(full_result())
    snapshot("report.sarif", rendered(full_result(), "sarif").replace(f'"{__version__}"', '"VERSION"'))


def test_every_scan_lists_the_same_rules_with_their_pages() -> None:
    rules = run_of(result())["tool"]["driver"]["rules"]
    assert rules == run_of(full_result())["tool"]["driver"]["rules"]
    for rule in rules:
        assert rule["help"]["markdown"] == RULES[rule["id"][:5]].page()
        assert len(rule["properties"]["tags"]) <= 10


def test_a_scan_with_no_agent_says_so() -> None:
    run = run_of(result(agents=()))
    assert run["results"] == []
    assert notifications(run) == ["No agent or server was found, so no rule was checked."]
    assert notifications(run_of(result())) == []


def test_an_internal_error_is_an_unsuccessful_run() -> None:
    run = run_of(result(diagnostics=(Diagnostic("a.py", "KeyError", "internal"),)))
    assert run["invocations"][0]["executionSuccessful"] is False


@pytest.mark.parametrize(
    ("file", "uri"),
    [
        ("./c#/100% [1]?.py", "c%23/100%25%20%5B1%5D%3F.py"),
        ("a:b.py", "a%3Ab.py"),
        ("я.py", "%D1%8F.py"),
        ("\udcff.py", "%FF.py"),
    ],
    ids=ascii,
)
def test_uris_are_percent_encoded(file: str, uri: str) -> None:
    assert place_of(result(finding(location=at(file, 1))))["artifactLocation"] == {"uri": uri}


def test_paths_are_real_and_start_at_the_root(project: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (project / "service/real").mkdir(parents=True)
    (project / "service/link").symlink_to("real")
    monkeypatch.chdir("service")
    scanned = result(finding(location=at("link/a.py", 1)), root=project)
    assert place_of(scanned)["artifactLocation"] == {"uri": "service/real/a.py"}


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_region_is_in_the_raw_json(indent: int | None) -> None:
    raw = notebook(indent=indent)
    Path("demo.ipynb").write_text(raw, encoding="utf-8")
    region = place_of(result(FINDINGS[-1]))["region"]
    line = raw.splitlines()[region["startLine"] - 1]
    assert line[region["startColumn"] - 1 : region["endColumn"] - 1] == r"f\"Teach {topic}\""


def test_a_notebook_that_is_gone_gets_its_first_line() -> None:
    Path("demo.ipynb").unlink()
    assert place_of(result(FINDINGS[-1]))["region"] == {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 2}


def test_two_agents_that_share_a_dangerous_call_give_one_result() -> None:
    call = at("a.py", 3)
    merged = only_result(result(dangerous_call(call), dangerous_call(call, agent="ops", agent_location=OPS)))
    assert merged["message"]["text"].endswith("Also: 'run' of agent 'ops' (high).")


def test_the_fingerprint_outlasts_a_moved_agent_and_a_new_sink() -> None:
    moved = replace(OPS, line=99)
    sinks = (server_sink(name, location=moved, agent_location=moved) for name in ("new", "old"))
    after = only_result(result(*sinks, agents=(replace(AGENTS[1], location=moved),)))
    assert after["partialFingerprints"] == only_result(result(server_sink("old")))["partialFingerprints"]


def test_agents_of_one_name_have_different_fingerprints() -> None:
    places = OPS, replace(OPS, line=99)
    findings = (server_sink("push", location=place, agent_location=place) for place in places)
    run = run_of(result(*findings, agents=tuple(replace(AGENTS[1], location=place) for place in places)))
    assert len({each["partialFingerprints"]["agenticGuard/v1"] for each in run["results"]}) == 2


@pytest.mark.parametrize(
    ("text", "written"),
    [("`{user}`", "'{{user}}'"), ("f[0](1)", r"f\[0\](1)"), ("a[0]", "a[0]"), ("a\x1b\ud800", r"a\x1b\ud800")],
    ids=ascii,
)
def test_messages_hold_no_placeholder_or_link_from_scanned_code(text: str, written: str) -> None:
    assert only_result(result_holding(text))["message"]["text"].startswith(f"{written} ")


def test_link_text_is_escaped() -> None:
    text = only_result(result(finding(related_locations=(at("[id].py", 4),))))["message"]["text"]
    assert text.endswith(r"See: [\[id\].py:4](1).")


def test_a_huge_agent_stays_within_the_limits_of_a_result() -> None:
    sinks = (server_sink(f"s{n}", message="{" * 3000, related_locations=(at("a.py", n + 1),)) for n in range(340))
    huge = only_result(result(*sinks))
    assert len(huge["message"]["text"]) <= 2048
    assert len(huge["relatedLocations"]) == 100
    assert sum(len(flow["threadFlows"][0]["locations"]) for flow in huge["codeFlows"]) == 999
    assert len(huge["properties"]["findings"]) == 340


def test_too_many_results_keep_the_worst_and_say_so(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(sarif, "MAX_RESULTS", 1)
    run = run_of(result(finding(), server_sink("run", Severity.CRITICAL)))
    assert [each["ruleId"] for each in run["results"]] == ["IG001-critical"]
    assert notifications(run) == ["Only the worst 1 of 2 results are listed. The JSON report has them all."]
