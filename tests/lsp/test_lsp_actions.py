"""Ignore comments and fixes, applied as an editor applies them."""

import json

import pytest
from editing import AGENT, GATED_TOOLS, TOOLS, write
from lsprotocol import types

FIX = "Require approval for `send_email`"
PAY = '\n\n@function_tool\ndef transfer_money(to: str, amount: int) -> str:\n    """Pay someone."""\n'
LISTED = """\
from agents import Agent
from tools import read_email, send_email, transfer_money

agent = Agent(
    name="inbox",
    tools=[
        read_email,
        send_email,  # noqa
        transfer_money,
    ],
)
"""


def test_ignoring_one_tool_then_the_statement(project, start):
    write(project, {"tools.py": TOOLS + PAY})
    agent, editor = project / "agent.py", start(project)
    editor.open(agent, LISTED.replace("\n", "\r\n"))
    editor.choose(editor.actions(agent)["Ignore IG001 for `send_email`"])
    assert "\r\n        # agentic-guard: ignore[IG001]\r\n        send_email," in editor.texts[agent.as_uri()]
    [left] = editor.shown(agent)
    assert "`transfer_money`" in left.message
    editor.choose(editor.actions(agent)["Ignore IG001 for this statement"])
    assert editor.codes(agent) == []


def test_a_comment_never_breaks_a_statement_or_joins_a_string(project, start):
    agent, editor = project / "agent.py", start(project, plain=True)
    editor.open(agent)
    for statement, name in {
        "agent = \\\n    Agent(name='a', tools=[read_email, send_email])\n": "IG001",
        "agent = Agent(name='''a\nb''', instructions=input())\n": "IG002",
        "agent = Agent(name='a', tools=plugins.load())\n": "gap",
    }.items():
        head = "import plugins\n" + AGENT.partition("agent =")[0]
        editor.type(agent, head + statement)
        [action] = [each for each in editor.actions(agent).values() if each.edit]
        editor.choose(action)
        assert editor.texts[agent.as_uri()] == f"{head}# agentic-guard: ignore[{name}]\n{statement}"
        assert editor.codes(agent) == []


@pytest.mark.parametrize("is_open", [True, False])
def test_the_fix_edits_the_tools_file_and_says_what_the_app_must_do(project, start, is_open):
    def unusual(text):
        return ("# 📬\n" + text.rstrip()).replace("\n", "\r\n")

    write(project, {"tools.py": TOOLS if is_open else unusual(TOOLS), "other.py": AGENT.replace("inbox", "second")})
    agent, tools, editor = project / "agent.py", project / "tools.py", start(project)
    if is_open:
        editor.open(tools, unusual(TOOLS))
    editor.open(agent)
    editor.choose(editor.actions(agent)[FIX])
    assert editor.texts[tools.as_uri()] == unusual(GATED_TOOLS)
    assert "needs_approval" not in tools.read_text(encoding="utf-8")
    editor.expect(agent, [])
    [note] = editor.messages
    assert "tools.py" in note
    assert "interruptions" in note
    assert "`second`" in note


def test_all_the_findings_of_a_line_at_once(project, start):
    write(project, {"tools.py": TOOLS + PAY, "agent.py": LISTED})
    agent, editor = project / "agent.py", start(project)
    editor.open(agent)
    editor.choose(editor.actions(agent)["Fix these 2 findings"])
    editor.expect(agent, [])


def test_a_fix_that_cannot_be_applied_says_why(project, start):
    agent, tools, editor = project / "agent.py", project / "tools.py", start(project)
    editor.open(agent)
    editor.open(tools, "def half(\n" + TOOLS)
    action = editor.actions(agent)[FIX]
    editor.choose(action)
    assert "tools.py has a syntax error" in editor.messages.pop()

    editor.type(tools, TOOLS)
    editor.applies = False
    editor.choose(action)
    assert "did not apply" in editor.messages.pop()

    editor.applies = True
    editor.type(agent, "\n" + AGENT)
    editor.choose(action)
    assert "no longer as it was scanned" in editor.messages.pop()
    assert editor.texts[tools.as_uri()] == TOOLS


def test_the_fix_leaves_an_excluded_file_alone(project, start):
    write(project, {"agentic-guard.toml": 'exclude = ["tools.py"]'})
    agent, editor = project / "agent.py", start(project)
    editor.open(agent)
    editor.choose(editor.actions(agent)[FIX])
    assert (project / "tools.py").as_uri() not in editor.texts
    assert "excluded" in editor.messages.pop()


def test_a_notebook_closed_then_open_typed_in_and_fixed(tmp_path, start):
    sources = ["# Notes", "%pip install x\n" + TOOLS, AGENT.replace("from tools import read_email, send_email\n", "")]
    kinds = ["markdown", "code", "code"]
    cells = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in zip(kinds, sources, strict=True)]
    path = tmp_path / "inbox.ipynb"
    path.write_text(json.dumps({"cells": cells, "nbformat": 4}, indent=1))
    editor = start(tmp_path)
    assert editor.covered(path.read_text(), editor.shown(path)[0].range).startswith("Agent(name=")

    _, tools, agent = uris = [f"{path.as_uri().replace('file:', 'cell:')}#{index}" for index in range(3)]
    cells = [types.NotebookCell(types.NotebookCellKind(kind), uri) for kind, uri in zip((1, 2, 2), uris, strict=True)]
    notebook = types.NotebookDocument(path.as_uri(), "jupyter-notebook", 1, cells)
    params = types.DidOpenNotebookDocumentParams(notebook, list(map(editor.item, uris, sources)))
    editor.call(editor.client.notebook_document_did_open, params)
    [finding] = editor.shown(agent)
    assert finding.range.start.line == 2
    assert finding.related_information[0].location.uri == tools
    editor.expect(path, [])

    editor.type(tools, sources[1] + "def half(")
    assert editor.codes(tools) == ["gap"]
    assert editor.codes(agent) == ["IG001"]
    editor.type(tools, sources[1])
    editor.choose(editor.actions(agent)[FIX])
    assert editor.texts[tools] == "%pip install x\n" + GATED_TOOLS
    editor.expect(agent, [])

    closed = types.DidCloseNotebookDocumentParams(
        types.NotebookDocumentIdentifier(path.as_uri()), list(map(types.TextDocumentIdentifier, uris))
    )
    editor.call(editor.client.notebook_document_did_close, closed)
    editor.expect(path, ["IG001"])
