"""Folders, configs and changes on disk."""

import json

from editing import AGENT, GATED_TOOLS, SAFE_AGENT, TOOLS, write
from lsprotocol import types

from agentic_guard.lsp.scanning import LARGE

OFF = 'ignore = ["IG001"]\n'


def test_changes_on_disk_and_a_bad_config(project, start):
    agent, config, editor = project / "agent.py", project / "agentic-guard.toml", start(project)
    editor.open(agent)
    editor.expect(agent, ["IG001"])
    assert [each.method for each in editor.registered] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]

    config.write_text(OFF.replace("ignore", "ignor"))
    editor.notice(config)
    editor.expect(agent, ["gap"])
    editor.type(agent, "\n" + AGENT)
    [gap], [message] = editor.shown(agent), editor.messages
    for text in (gap.message, message):
        assert "agentic-guard.toml" in text
        assert "`ignor`" in text
    editor.close(agent)

    for text, codes in (("", ["IG001"]), (OFF, []), ("", ["IG001"])):
        config.write_text(text)
        editor.notice(config)
        editor.expect(agent, codes)
    agent.unlink()
    editor.notice(agent)
    editor.expect(agent, [])


def test_a_baseline_counts_as_in_a_scan(project, start):
    entry = {"file": "agent.py", "rule": "IG001", "agent": "inbox", "subject": "send_email", "severity": "high"}
    known = json.dumps({"baseline_version": 1, "findings": [entry], "gaps": []})
    write(project, {"known.json": known, "pyproject.toml": '[tool.agentic-guard]\nbaseline = "known.json"'})
    agent, editor = project / "agent.py", start(project)
    editor.open(agent)
    assert editor.codes(agent) == []
    editor.type(agent, AGENT.replace("inbox", "renamed"))
    assert editor.codes(agent) == ["IG001", "stale-baseline"]


def test_each_folder_has_its_own_config_and_leaves_with_its_findings(project, tmp_path, start):
    inner, other = project / "inner", tmp_path / "other"
    write(inner, {"agent.py": AGENT, "tools.py": TOOLS, "agentic-guard.toml": OFF})
    write(other, {"agent.py": AGENT, "tools.py": TOOLS})
    editor = start(project, inner)
    editor.open(inner / "agent.py")
    editor.expect(project / "agent.py", ["IG001"])
    assert editor.codes(inner / "agent.py") == []

    editor.change_folders(added=[other], removed=[project])
    editor.expect(other / "agent.py", ["IG001"])
    editor.expect(project / "agent.py", [])
    editor.change_folders(removed=[other])
    editor.expect(other / "agent.py", [])


def test_a_file_in_no_folder_is_scanned_while_it_is_open(project, start):
    agent, editor = project / "agent.py", start()
    editor.open(agent)
    assert editor.codes(agent) == ["IG001"]
    editor.close(agent)
    editor.expect(agent, [])


def test_a_folder_behind_a_link_keeps_the_editors_spelling(project, tmp_path, start):
    (link := tmp_path / "link").symlink_to(project)
    editor = start(link)
    editor.expect(link / "agent.py", ["IG001"])
    editor.open(link / "tools.py", GATED_TOOLS)
    editor.expect(link / "agent.py", [])


def test_in_a_large_folder_typing_rescans_what_is_joined_and_saving_all(project, start):
    far = project / "far/agent.py"
    write(project, {f"filler/m{number}.py": "" for number in range(LARGE)})
    write(far.parent, {"agent.py": AGENT, "tools.py": TOOLS})
    agent, tools, editor = project / "agent.py", project / "tools.py", start(project)
    editor.expect(far, ["IG001"])

    far.write_text(SAFE_AGENT)
    editor.open(tools, GATED_TOOLS)
    editor.expect(agent, [])
    editor.type(tools, TOOLS)
    editor.expect(agent, ["IG001"])
    assert editor.codes(far) == ["IG001"]

    editor.save(tools)
    editor.expect(far, [])

    editor.open(agent)
    editor.choose(editor.actions(agent)["Require approval for `send_email`"])
    editor.expect(agent, [])
