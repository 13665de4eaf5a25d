"""docs/taxonomy.md keeps up with the format."""

import re
import shlex
from pathlib import Path
from typing import get_args

import yaml
from msgspec import convert
from typer.testing import CliRunner

from agentic_guard.cli import app
from agentic_guard.resources import shipped
from agentic_guard.taxonomy import CallKind
from agentic_guard.taxonomy.schema import Document

PAGE = (Path(__file__).parents[2] / "docs/taxonomy.md").read_text(encoding="utf-8")


def first_column(heading: str) -> set[str]:
    """The names in the first column of the table with this heading."""
    table = PAGE.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return {name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)`", row.split("|")[1])}


def test_every_section_is_listed() -> None:
    assert first_column("Section") == set(Document.__struct_fields__)


def test_every_kind_of_call_is_listed() -> None:
    assert first_column("`kind`") == set(get_args(CallKind))


def test_every_listed_word_group_exists() -> None:
    groups = yaml.safe_load(shipped("taxonomy.yaml").read_bytes())["words"]
    assert "recipient" in first_column("Group")
    assert first_column("Group") <= set(groups)


def test_the_examples_are_valid() -> None:
    examples = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert examples
    assert all(convert(yaml.safe_load(each), Document) != Document() for each in examples)


def test_the_commands_print_what_the_page_shows(tmp_path, monkeypatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("own.yaml").write_text(re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0], encoding="utf-8")
    shown = dict(re.findall(r"```console\n\$ agentic-guard (.*?)\n(.*?)```", PAGE, re.DOTALL))
    assert len(shown) == 2
    assert {command: CliRunner().invoke(app, shlex.split(command)).output for command in shown} == shown
