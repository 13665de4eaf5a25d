"""`agentic-guard inventory`."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from report_samples import AGENTS, DIAGNOSTICS, INBOX, PROMPT, at, result, result_holding
from typer.testing import CliRunner

from agentic_guard.cli import app
from agentic_guard.ir import Agent, Link, Mitigation, Origin, Prompt, Tool
from agentic_guard.report import inventory
from agentic_guard.report.traits import prompt_texts

HELPDESK = (Path(__file__).parents[2] / "fixtures/helpdesk/app.py").read_text(encoding="utf-8")
SHOWN_AS = {text: text for text in ('a"]-->x["y', "<img src=x>", "%%{init: {}}%%", "x direction TB", "`**b**`")} | {
    "a\n::error::b": r"a\x0a::error::b",
    "##[error]": r"##\x5berror]",
    "$$x$$ fa:fa-bomb": r"\x24$x\x24$ fa\x3afa-bomb",
}


def written(scanned, form):
    stream = io.StringIO()
    inventory.write(scanned, inventory.Format(form), stream, saved=True)
    return stream.getvalue()


def run(*arguments, code=HELPDESK):
    Path("app.py").write_text(code, encoding="utf-8")
    return CliRunner().invoke(app, ["inventory", *arguments])


def everything():
    inbox, ops, tutor = AGENTS
    tutor = replace(
        tutor,
        tools=(Tool("ponder", PROMPT, 0, member="inner"),),
        prompts=(Prompt(PROMPT, (Origin("local", "`input()`", PROMPT),)),),
        mitigations=(Mitigation("input screen", "no_homework", PROMPT), Mitigation("call limit", "max_turns", PROMPT)),
        links=(Link("handoff", "inbox", INBOX),),
    )
    server = Agent("mail", "mcp", at("server.py", 3), inbox.tools[:2], is_server=True)
    return result(agents=(inbox, ops, tutor), servers=(server,), diagnostics=DIAGNOSTICS)


@pytest.mark.parametrize(("form", "suffix"), [("table", "txt"), ("json", "json"), ("mermaid", "mmd")])
def test_each_format(form, suffix, snapshot):
    text = written(everything(), form)
    snapshot(f"inventory.{suffix}", text)
    assert all(each.file in text and each.message in text for each in DIAGNOSTICS)


def test_a_real_project_exits_0_despite_its_finding():
    done = run("app.py", "--format", "json")
    billing, triage = json.loads(done.stdout)["agents"]
    assert done.exit_code == 0
    assert [(tool["name"], tool["roles"]) for tool in triage["tools"]] == [("read_ticket", ["source"])]
    assert [(link["kind"], link["agent"]) for link in billing["links"]] == [("handoff", "triage")]
    assert billing["defences"]["approval"] == ["delete_account"]


def test_hiding_a_finding_leaves_the_map_as_it_is():
    before = run("-f", "mermaid").stdout
    assert "linkStyle" in before
    ignored = HELPDESK.replace("billing = ", "# agentic-guard: ignore[IG001] known\nbilling = ")
    assert run("-f", "mermaid", code=ignored).stdout == before
    Path("agentic-guard.toml").write_text('ignore = ["IG001"]')
    assert run("-f", "mermaid").stdout == before


def test_the_config_excludes_files_unless_it_has_no_say():
    Path("agentic-guard.toml").write_text('exclude = ["app.py"]')
    assert "billing" not in run().stdout
    assert "billing" in run("--no-config").stdout


def test_output_goes_to_a_file():
    assert run("-o", "agents.txt").stdout == ""
    assert "Agent billing" in Path("agents.txt").read_text(encoding="utf-8")


def test_a_missing_path_is_exit_2():
    done = run("nowhere")
    assert (done.exit_code, done.stdout) == (2, "")
    assert "nowhere" in done.stderr


def test_an_empty_map_says_so():
    assert "No agent" in written(result(agents=()), "mermaid")


def test_a_map_past_the_limits_of_mermaid_comes_with_a_warning():
    def warning(count):
        agents = tuple(replace(AGENTS[0], location=at("a.py", line)) for line in range(count))
        return inventory.write(result(agents=agents), inventory.Format.MERMAID, io.StringIO())

    assert warning(125) is None
    assert "this map has 504" in warning(126)


@pytest.mark.parametrize("text", SHOWN_AS, ids=ascii)
def test_a_mermaid_label_holds_no_syntax(text):
    chart = written(result_holding(text), "mermaid")
    label = re.fullmatch(r'  n0\(\["((?:[\w ]|#\d+;)+)"\]\)', chart.splitlines()[1])[1]
    assert re.sub(r"#(\d+);", lambda match: chr(int(match[1])), label) == SHOWN_AS[text]
    assert "direction " not in label
    assert "%%{" not in chart


@pytest.mark.parametrize("form", inventory.Format)
@pytest.mark.parametrize("text", [*SHOWN_AS, "a\x1b[2J\ud800", "::error::x " * 30], ids=lambda text: ascii(text[:12]))
def test_no_line_is_a_command(text, form):
    for line in written(result_holding(text), form).split("\n"):
        assert line.isprintable()
        assert not line.lstrip().startswith("::")
        assert "##[" not in line


def test_many_prompts_come_to_a_line_for_each_kind_of_origin():
    origins = (*(Origin("unseen", name, PROMPT) for name in "abcde"), Origin("source", "mail", PROMPT))
    agent = Agent("graph", "langgraph", INBOX, prompts=(Prompt(PROMPT, origins), Prompt(INBOX, origins[::-1])))
    assert prompt_texts(agent) == ["from outside text (mail)", "from an unseen origin (a, b, c and 2 more)"]
