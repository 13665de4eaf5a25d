"""What an editor shows while its user types."""

import subprocess
import sys

import pytest
from editing import AGENT, GATED_TOOLS, SAFE_AGENT, TOOLS, write
from lsprotocol import types


def test_findings_follow_the_buffers_and_not_the_disk(project, start):
    agent, tools, editor = project / "agent.py", project / "tools.py", start(project)
    editor.open(agent)
    [finding] = editor.shown(agent)
    assert (finding.code, finding.source, finding.severity) == ("IG001", "agentic-guard", 1)
    assert "`send_email`" in finding.message
    assert "needs_approval" in finding.message
    trace = [each for each in finding.related_information if each.message[0].isdigit()]
    assert [each.message[:2] for each in trace[:2]] == ["1.", "2."]
    assert trace[0].location.uri == tools.as_uri()
    assert "read_email" in editor.covered(TOOLS, trace[0].location.range)

    editor.open(tools, GATED_TOOLS)
    editor.expect(agent, [])
    editor.close(tools)
    editor.expect(agent, ["IG001"])

    editor.type(agent, SAFE_AGENT)
    assert editor.codes(agent) == []
    assert agent.read_text() == AGENT


def test_a_half_typed_file_keeps_its_findings_and_those_of_others(project, start):
    agent, tools, editor = project / "agent.py", project / "tools.py", start(project)
    editor.open(agent, "\n" + AGENT)
    editor.open(tools, TOOLS + "def half(")
    assert editor.codes(agent) == ["IG001"]
    assert editor.codes(tools) == ["gap"]

    editor.type(agent, "\nif x\n\n" + AGENT)
    finding, gap = editor.shown(agent)
    assert editor.covered(editor.texts[agent.as_uri()], finding.range).startswith("Agent(")
    assert gap.range.start.line == 1
    assert "syntax error" in gap.message
    assert "last version" in gap.message

    editor.type(agent, SAFE_AGENT)
    assert editor.codes(agent) == []


def test_a_file_that_never_parsed_is_not_shown_as_clean(project, start):
    write(project, {"agent.py": AGENT + "def (", "empty.py": ""})
    editor = start(project)
    editor.open(project / "agent.py")
    editor.open(project / "empty.py")
    editor.open("untitled:Untitled-1", AGENT)
    [gap] = editor.shown(project / "agent.py")
    assert gap.message.startswith("Not analysed: syntax error")
    assert editor.codes(project / "empty.py") == []


@pytest.mark.parametrize("in_folder", [True, False])
def test_a_file_that_was_never_saved_is_not_shown_as_clean(project, start, in_folder):
    new, editor = project / "new.py", start(project) if in_folder else start()
    editor.open(new, AGENT)
    [gap] = editor.shown(new)
    assert "save this file" in gap.message
    editor.save(new)
    editor.expect(new, ["IG001"])


def test_what_is_published_is_true_of_the_version_that_it_names(project, start):
    agent, editor = project / "agent.py", start(project)
    editor.open(agent)
    for version in range(2, 42):
        editor.type(agent, "\n" * (version - 1) + AGENT)
        if version % 20 == 0:
            editor.shown(agent)
    editor.shown(agent)
    lines = {each.version: each.diagnostics[0].range.start.line for each in editor.history if each.version}
    assert {20, 40, 41} <= lines.keys()
    assert all(line == version + 2 for version, line in lines.items())


@pytest.mark.parametrize("plain", [True, False], ids=["utf-8", "utf-16"])
def test_columns_are_in_the_agreed_encoding(project, start, plain):
    text = AGENT.replace("agent = ", 'sign = "é📬"; agent = ').replace("inbox", "📬")
    call = 'Agent(name="📬", tools=[read_email, send_email])'
    write(project, {"agent.py": text, "closed.py": "\ufeff" + text.replace("\n", "\r\n")})
    editor = start(project, plain=plain)
    editor.open(project / "agent.py")
    for name in ("agent.py", "closed.py"):
        assert editor.covered(text, editor.shown(project / name)[0].range) == call


def test_a_coding_line_and_characters_that_end_no_line(project, start):
    agent, editor = project / "agent.py", start(project)
    editor.open(agent, "# coding: latin-1\n\f\n# \u2028\n" + AGENT.replace("inbox", "boîte"))
    [finding] = editor.shown(agent)
    assert "`boîte`" in finding.message
    assert finding.range.start.line == 6
    editor.type(agent, "", at=types.Range(types.Position(6, 45), types.Position(6, 57)))
    assert editor.texts[agent.as_uri()].endswith("tools=[read_email])\n")
    assert editor.codes(agent) == []


def test_text_from_the_code_stays_text(project, start):
    agent, editor = project / "agent.py", start(project)
    editor.open(agent, AGENT.replace("inbox", r"[a](b)\x1b[2J"))
    message = editor.shown(agent)[0].message
    assert "[a] (b)" in message
    assert "\x1b" not in message


def test_without_pygls_the_message_names_the_extra():
    code = "import sys; sys.modules['pygls'] = None; from agentic_guard.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "lsp"], capture_output=True, text=True, input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
    assert "path/to/clone[lsp]" in done.stderr
    assert "[lsp] @ git+" in done.stderr


def test_a_scan_imports_nothing_of_the_server(project):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import agentic_guard.cli as c; c.main()"
    done = subprocess.run([sys.executable, "-c", code, "scan"], capture_output=True, text=True, cwd=project)
    assert "IG001" in done.stdout
    assert {"agentic_guard.lsp", "lsprotocol", "pygls"}.isdisjoint(done.stdout.split())
