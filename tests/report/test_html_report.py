"""The HTML report as a file. `browser/` tests it in Chromium."""

import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import unescape

import pytest
from report_samples import AGENTS, DIAGNOSTICS, INBOX, at, finding, full_result, rendered, result, result_holding

from agentic_guard.ir import Agent, Location
from agentic_guard.results import AcceptedGap, Ignored, Notice


def words(scanned):
    page = re.sub(r"<(style|script)>.*?</\1>", "", rendered(scanned, "html"), flags=re.DOTALL)
    return unescape(re.sub(r"<[^>]*>", "", page))


def test_it_holds_every_finding_step_and_gap():
    scanned = full_result()
    expected = [each.message for each in (*scanned.findings, *scanned.diagnostics)]
    expected += [step.message for each in scanned.findings for step in each.trace]
    shown = words(scanned)
    assert [text for text in expected if text.replace("`", "") not in shown] == []
    assert INBOX.code in shown


def test_it_names_what_is_accepted_with_the_reason():
    shown = words(
        result(
            ignored=(Ignored(finding(), "only staff write here", INBOX),),
            baselined=(finding(message="an old one"),),
            accepted_gaps=(AcceptedGap(DIAGNOSTICS[0], "comment", "generated"),),
            notices=(Notice("unused-ignore", "a.py", "silences nothing"),),
        )
    )
    for text in ("3 accepted", "only staff write here", "an old one", "over 2 MB", "generated", "silences nothing"):
        assert text in shown


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [({}, "Clean:"), ({"diagnostics": DIAGNOSTICS}, "Incomplete:"), ({"agents": ()}, "No agent found:")],
)
def test_only_a_clean_scan_is_green(changes, verdict):
    page = rendered(result(**changes), "html")
    assert f"<b>{verdict}</b>" in page
    assert ('<header class="clean">' in page) == (verdict == "Clean:")


def test_a_server_is_on_the_map():
    server = Agent("mail", "mcp", at("server.py", 3), AGENTS[0].tools, is_server=True)
    assert "MCP server, 3 tools" in words(result(agents=(), servers=(server,)))


def test_the_policy_allows_our_style_and_script_and_nothing_else():
    page = rendered(full_result(), "html")
    style, script = (
        b64encode(sha256(text.encode()).digest()).decode()
        for _, text in re.findall(r"<(style|script)>(.*?)</\1>", page, re.DOTALL)
    )
    assert f"default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}';" in page
    assert not re.search(r'src=|href="[^#]|url\(|@import', page)


def test_scanned_text_makes_no_markup():
    text = "\"'><img src=x></script>{{ 7 * 7 }}почта"
    page = rendered(result_holding(text), "html")
    assert "<img" not in page
    assert page.isascii()
    assert text in words(result_holding(text))


def test_a_long_line_is_cut_around_its_place():
    code = "x" * 5000 + "Agent(" + "y" * 5000
    place = Location("a.py", 1, 5000, end_column=5006, code=code)
    page = rendered(result(replace(finding(), location=place)), "html")
    assert f"<pre>...{'x' * 80}<mark>Agent(</mark>{'y' * 154}...</pre>" in page
