"""`agentic-guard taxonomy check` and `match`."""

import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agentic_guard.cli import app
from agentic_guard.resources import shipped
from agentic_guard.taxonomy import checking

SOUND = """\
words:
  parcel: [parcel, pallet]
sinks:
  - pattern: dispatch_{parcel}
    privilege: 2
    reversible: false
    rationale: the model chooses the address
    match: [acmeDispatchPallets]
    no_match: [get_dispatch_parcel_status]
calls:
  - {call: [acme.mms.send, acme.sms.*.deliver], kind: send, argument: [0, to], match: [acme.sms.Client.deliver]}
mcp_servers:
  - {server: mcp.acme.example, sinks: {wipe_crm: high}, match: [mcp.acme.example/crm], no_match: [mcp.acme.example.org]}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.yaml").write_text(SOUND)


def run(*arguments):
    result = CliRunner().invoke(app, ["taxonomy", *arguments])
    return result.exit_code, result.output.splitlines()


def check(text):
    Path("own.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
    return run("check", "own.yaml")


def test_the_built_in_file_is_checked_by_default():
    code, (line,) = run("check")
    assert code == 0
    assert "taxonomy.yaml: " in line
    assert run("check", str(shipped("taxonomy.yaml"))) == (0, [line])


@pytest.mark.parametrize("saved", [SOUND, SOUND.replace("\n", "\r\n").encode("utf-8-sig"), SOUND.encode("utf-16")])
def test_a_sound_file(saved):
    assert check(saved) == (0, ["Checked own.yaml: 3 rows, 5 examples, no problems."])


@pytest.mark.parametrize(
    "text",
    [
        "",
        "harmless: [{pattern: send_email}]\ncalls: [{call: os.system, kind: log}]",
        "sources: [{pattern: zap}]\nsinks: [{pattern: zap}]",
        "sinks: [{pattern: zap}, {pattern: zap_widget, privilege: 3}]",
        "sinks: [{pattern: '{send}_zap'}, {pattern: send_zap, privilege: 3}]",
        "calls: [{call: a.b.c, kind: log}, {call: a.*, kind: shell}, {call: '?.zap', kind: log}]",
        "inputs: [{call: a.ask, user: local}]\napprovals: [{call: a.ask}]",
        "words: {mail: [courriel], one: [zap, '{two}'], two: ['{one}']}\nsinks: [{pattern: '{one}'}]",
        "mcp_servers: [{server: ['@1acme/crm', hub.example/@2acme]}]",
    ],
)
def test_overriding_and_narrowing_are_no_problem(text):
    code, lines = check(text)
    assert code == 0, lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "sinks:\n- pattern: zap_big_widget\n- pattern: zapWidgetsBig",
            "3: duplicate: `zapWidgetsBig` repeats `zap_big_widget` in `sinks` (own.yaml:2)",
        ),
        ("sinks: [{pattern: zap}]\nharmless: [{pattern: zap}]", "2: duplicate: `zap` repeats `zap` in `sinks`"),
        ("calls:\n- {call: a.b, kind: log}\n- {call: [a.c, a.b], kind: sql}", "3: duplicate: `a.b` repeats `a.b`"),
        ("library_tools: [{call: a.B}]\ntoolkits: [{call: a.B}]", "2: duplicate: `a.B` repeats `a.B` in `library_"),
        ("mcp_servers: [{server: [a-b, A_b]}]", "1: duplicate: `A_b` repeats `a-b`"),
        ("words:\n  mail: [memo, Memos]", "2: duplicate: in `mail`, `Memos` repeats `memo`"),
        (
            "sinks: [{pattern: send_zap}]\nharmless: [{pattern: '{send}_zap'}]",
            "1: shadowed: `send_zap` never decides: `send_zap` goes to `{send}_zap` in `harmless` (own.yaml:2)",
        ),
        (
            "sources: [{pattern: '{take}_zap'}]\nharmless: [{pattern: get_zap}]",
            "2: shadowed: `get_zap` never decides: `get_zap` goes to `{take}_zap` in `sources`",
        ),
        (
            "calls:\n- {call: a.b, kind: shell}\n- {call: [c.d, a.b*], kind: log}",
            "2: shadowed: `a.b` never decides: `a.b` goes to `a.b*` in `calls` (own.yaml:3)",
        ),
        ("words: {none: []}\nsinks: [{pattern: 'zap_{none}'}]", "2: never matches: `zap_{none}` refers to a group"),
        ("calls: [{call: 'a.B().zap', kind: log}]", "1: never matches: write `a.B().zap` with its module"),
        ("approvals: [{call: ask_operator}]", "1: never matches: write `ask_operator` with its module"),
        ("mcp_servers: [{server: '@a/b@latest'}]", "1: never matches: write `@a/b@latest` without its version"),
        ("sinks: [{pattern: zap_*}]", "1: `*` is no wildcard in `zap_*`"),
        ("words: {mial: [memo]}", "1: unused: no pattern refers to the new group `mial`; did you mean `mail`?"),
        ("sinks: [{pattern: zap, match: [zapper]}]", "1: `match` example of `zap` fails: no row decides `zapper`"),
        ("sinks: [{pattern: zap, match: [send_email]}]", "1: `match` example of `zap` fails: `send_email` goes to"),
        ("sinks: [{pattern: zap, no_match: [zapAll]}]", "1: `no_match` example of `zap` fails: this row decides"),
        ("calls: [{call: a.*.get, kind: log, no_match: [a.b.c.get]}]", "1: `no_match` example of `a.*.get` fails"),
        ("inputs: [{call: a.b, user: local, match: [a.c]}]", "1: `match` example of `a.b` fails"),
        ("sink: []", " unknown section `sink`; did you mean `sinks`?"),
        ("sinks:\n- pattern: {send}_zap", " line 2: not valid YAML"),
    ],
)
def test_a_problem_is_told_once_with_its_place(text, expected):
    code, (problem, total) = check(text)
    assert problem.startswith(f"own.yaml:{expected}")
    assert (code, total) == (1, "Checked own.yaml: 1 problem.")


def test_every_invalid_entry_is_told():
    code, lines = check("sinks:\n- {pattern: a, privilege: 9}\n- pattern: b\ncalls:\n- call: a.b\n")
    assert code == 1
    assert [line.partition(" (")[0] for line in lines[:-1]] == [
        "own.yaml:2: `sinks` entry 1",
        "own.yaml:5: `calls` entry 1",
    ]


def test_a_built_in_name_needs_a_rationale_and_examples(monkeypatch):
    monkeypatch.setattr(checking, "shipped", lambda name: Path("own.yaml"))
    code, lines = check("sinks: [{pattern: zap, rationale: it zaps}]")
    assert (code, lines[0]) == (1, "own.yaml:1: `zap` is built in, so it needs a `rationale` and `match` examples")


def test_a_later_file_uses_and_overrides_an_earlier_one():
    Path("team.yaml").write_text("harmless: [{pattern: 'dispatch_{parcel}'}]")
    assert run("check", "own.yaml", "team.yaml")[0] == 0
    assert run("check", "team.yaml")[0] == 1


@pytest.mark.parametrize("command", [["check", "absent.yaml"], ["match", "zap", "--taxonomy", "absent.yaml"]])
def test_a_missing_file_is_a_usage_error(command):
    code, (line,) = run(*command)
    assert code == 2
    assert "absent.yaml" in line


def test_text_from_a_file_stays_text():
    _, (problem, _) = check('sinks: [{pattern: zap, match: ["\\e[2J\\n::error::x"]}]')
    assert problem.endswith(r"`\x1b[2J\n::error::x`")


def test_match_shows_the_words_the_reason_and_the_row():
    assert run("match", "acmeDispatchPallets", "--taxonomy", "own.yaml") == (
        0,
        [
            "As a tool's name: sink (high)",
            "  words    acme dispatch pallet",
            "  why      its name matches `dispatch` + `pallet`: the model chooses the address",
            "  row      `dispatch_{parcel}` in `sinks` (own.yaml:4)",
        ],
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gmailReadEmails", "As a tool's name: source, private"),
        ("send_sms", "As a tool's name: sink (high, or low if the code fixes the recipient)"),
        ("get_weather", "As a tool's name: harmless"),
        ("frobnicate", "As a tool's name: unclassified"),
        ("", "As a tool's name: unclassified"),
        ("wipe_crm", "As a tool of `mcp.acme.example`: sink (high) (own.yaml:13)"),
        ("os.system", "As a call: shell"),
        ("acme.sms.Client.deliver", "  row      `acme.sms.*.deliver` in `calls` (own.yaml:11)"),
        ("acme.sms.deliver", "As a dotted name or an MCP server: unclassified"),
        ("builtins.input", "As an input: text from a local user"),
        ("builtins.input", "As an approval: waits for a person (answer: text)"),
        ("langchain_community.agent_toolkits.FileManagementToolkit", "  tool     file_delete: sink (high)"),
        ("https://mcp.acme.example/crm", "  tool     wipe_crm: sink (high)"),
    ],
)
def test_match(name, expected):
    code, lines = run("match", name, "--taxonomy", "own.yaml")
    assert code == 0
    assert expected in lines


def test_both_commands_follow_the_config():
    Path("agentic-guard.toml").write_text('taxonomy = ["own.yaml"]')
    assert run("match", "wipe_crm")[1][-1].endswith("(own.yaml:13)")
    assert "own.yaml" not in "".join(run("match", "wipe_crm", "--no-config")[1])
    assert run("check")[1][-1].startswith("Checked own.yaml")


def test_a_scan_does_not_import_the_checks():
    code = "import sys, agentic_guard.cli, agentic_guard.pipeline; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "agentic_guard.taxonomy.loading" in loaded
    assert not {f"agentic_guard.taxonomy.{each}" for each in ("checking", "entries", "matching")} & set(loaded)
