"""Text from scanned code stays text."""

import json

import pytest
from report_samples import rendered, result_holding

from agentic_guard.report import Format

SHOWN_AS = {
    "[/b][red]x:smile:": "[/b][red]x:smile:",
    "a\x1b[2Jb\x07\x9b": r"a\x1b[2Jb\x07\x9b",
    "a\n::error::b\r\0": r"a\n::error::b\r\x00",
    "a\u202eb\u200b\u2028": r"a\u202eb\u200b\u2028",
    "a\U000e0041\ufe0f\u3164": r"a\U000e0041\ufe0f\u3164",
    "a\ud800b": r"a\ud800b",
    "##[error]x ##vso[task.complete]": r"##\x5berror]x ##vso\x5btask.complete]",
    "почта": "почта",
}


@pytest.mark.parametrize("text", SHOWN_AS, ids=ascii)
def test_pretty_shows_it_escaped(text: str) -> None:
    assert f"│ {SHOWN_AS[text]} " in rendered(result_holding(text))


@pytest.mark.parametrize("text", SHOWN_AS, ids=ascii)
def test_json_keeps_it_exactly(text: str) -> None:
    assert json.loads(rendered(result_holding(text), "json"))["agents"][0]["name"] == text


@pytest.mark.usefixtures("short_pages")
# The lines of the `github` format are commands, and it has tests of its own.
@pytest.mark.parametrize("form", [form for form in Format if form != "github"])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp1252"])
@pytest.mark.parametrize("text", [*SHOWN_AS, "::error::x " * 20, ":" * 200], ids=lambda text: ascii(text[:12]))
def test_no_line_is_a_command(text: str, encoding: str, form: Format) -> None:
    for line in rendered(result_holding(text), form, encoding).split("\n"):
        assert line.isprintable()
        assert not line.lstrip().startswith("::")
        assert "##[" not in line


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", r"\xe9\u044f"), ("cp1252", r"é\u044f")])
def test_a_narrow_encoding_keeps_the_border_straight(encoding: str, shown: str) -> None:
    text = rendered(result_holding("éя"), encoding=encoding)
    assert shown in text
    assert {len(line) for line in text.splitlines()[:-1] if line} == {80}
