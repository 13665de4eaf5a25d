import io
from collections.abc import Callable

import pytest
from report_samples import DIAGNOSTICS, at, dangerous_call, finding, full_result, rendered, result, server_sink
from rich.cells import cell_len
from rich.text import Text

from agentic_guard import report
from agentic_guard.ir import Severity


@pytest.mark.parametrize(("columns", "encoding"), [(80, "utf-8"), (120, "utf-8"), (80, "ascii")])
def test_snapshot(
    columns: int, encoding: str, snapshot: Callable[[str, str], None], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("COLUMNS", str(columns))
    snapshot(f"pretty-{columns}-{encoding}.txt", rendered(full_result(), encoding=encoding))


def test_only_a_complete_scan_with_agents_and_no_finding_is_clean() -> None:
    assert rendered(result()) == "Clean: 5 files, 3 agents, 3 tools, 0 findings, 0 not analysed.\n"
    assert rendered(result(agents=(), files_scanned=1)) == (
        "No agent found: 1 file, 0 agents, 0 tools, 0 findings, 0 not analysed.\n"
    )
    assert rendered(result(diagnostics=DIAGNOSTICS)).endswith(
        "\nIncomplete: 5 files, 3 agents, 3 tools, 0 findings, 3 not analysed.\n"
    )


def test_a_terminal_gets_the_closing_line_wrapped_between_words(monkeypatch: pytest.MonkeyPatch) -> None:
    class Terminal(io.StringIO):
        def isatty(self) -> bool:
            return True

    monkeypatch.setenv("COLUMNS", "42")
    terminal = Terminal()
    report.write(result(), report.Format("pretty"), terminal)
    shown = Text.from_ansi(terminal.getvalue()).plain
    assert max(map(len, shown.splitlines())) <= 42
    assert shown.split() == rendered(result()).split()


def test_the_worst_panel_is_first() -> None:
    text = rendered(result(finding(severity=Severity.LOW), server_sink("run", Severity.CRITICAL)))
    assert [line.split()[1] for line in text.splitlines() if line.startswith("╭")] == ["CRITICAL", "LOW"]


def test_a_dozen_sinks_take_a_line_each() -> None:
    sinks = [server_sink(f"sink_{index}", fix_hint="Ask a person.") for index in range(12)]
    two, twelve = rendered(result(*sinks[:2])), rendered(result(*sinks))
    assert len(twelve.splitlines()) - len(two.splitlines()) == 10
    assert twelve.count("is a source") == twelve.count("Ask a person.") == 1
    assert all(f"`{sink.subject}` is a high sink" in twelve for sink in sinks)


def test_different_fixes_name_their_sinks() -> None:
    text = rendered(result(server_sink("push", fix_hint="Ask."), server_sink("wipe", fix_hint="Drop it.")))
    assert "For `push`: Ask." in text
    assert "For `wipe`: Drop it." in text


def test_one_panel_shows_each_place_of_its_rule() -> None:
    shell = dangerous_call(at("a.py", 3, "os.system(x)"))
    query = dangerous_call(at("b.py", 7, "db.execute(x)"), message="It runs SQL.", severity=Severity.MEDIUM)
    text = rendered(result(shell, query))
    assert text.count("╭") == 1
    assert all(part in text for part in ("a.py:3", "os.system(x)", "b.py:7", "db.execute(x)", "It runs SQL. (medium)"))


@pytest.mark.parametrize("before", ["", "\t\t", "邮件 = ", "x = '\x1b'; ", "x = 1; " * 5000, "'邮件'; " * 50])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_carets_are_under_the_place(before: str, encoding: str) -> None:
    place = at("a.py", 1, f"{before}os.system({'a, ' * 100})", "os.system")
    code, carets = rendered(result(dangerous_call(place)), encoding=encoding).splitlines()[2:4]
    assert cell_len(code[: code.index("os.system")]) == carets.index("^")
    assert carets.count("^") == len("os.system")
    assert code[:-1].rstrip().endswith("...")


def test_wide_characters_wrap_and_none_is_lost() -> None:
    *panel, _gap, _closing = rendered(result(finding(message="邮" * 200))).splitlines()
    assert {cell_len(line) for line in panel} == {80}
    assert "".join(panel).count("邮") == 200
