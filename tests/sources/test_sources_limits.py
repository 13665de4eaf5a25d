"""The limits on size and depth, each at its edge."""

import json
from pathlib import Path

import pytest

from agentic_guard.sources import Project

MB = 1 << 20
TOO_DEEP = ["nested too deeply to parse"]


def messages(root: Path, name: str, content: str) -> list[str]:
    (root / name).write_bytes(content.encode())
    return [each.message for each in Project(root).check(root / name)]


def notebook(*sources: str) -> str:
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": each} for each in sources]})


def test_a_script_may_hold_2_mb(root):
    assert messages(root, "a.py", "#" * 2 * MB) == []
    assert messages(root, "a.py", "#" * (2 * MB + 1)) == ["larger than the limit of 2 MB"]


def test_a_notebooks_cells_may_hold_2_mb_together(root):
    halves = ["#" * MB, "#" * (MB - 2) + "é"]
    assert messages(root, "n.ipynb", notebook(*halves)) == []
    assert messages(root, "n.ipynb", notebook(*halves, "x")) == ["its code is larger than the limit of 2 MB"]


def test_a_notebook_may_hold_100_mb(root):
    assert messages(root, "n.ipynb", notebook("x").ljust(100 * MB)) == []
    with (root / "n.ipynb").open("ab") as stream:
        stream.write(b" ")
    assert [each.message for each in Project(root).check(root / "n.ipynb")] == ["larger than the limit of 100 MB"]
    (root / "n.ipynb").unlink()  # pytest keeps the folders of its last runs.


def test_brackets_may_nest_200_deep(root):
    assert messages(root, "a.py", "x = " + "[" * 200 + "]" * 200) == []
    assert messages(root, "a.py", "x = " + "[" * 201 + "]" * 201) == TOO_DEEP


def test_a_deep_cell_costs_one_cell(root, write):
    write({"n.ipynb": notebook("a", "\n" + "(" * 201 + ")" * 201, "b")})
    source = Project(root).load(root / "n.ipynb")
    assert [unit.cell for unit in source.units] == [0, 2]
    assert [(each.cell, each.line, each.message) for each in source.diagnostics] == [(1, 2, *TOO_DEEP)]


@pytest.mark.parametrize(
    "deep",
    ["[" * 3000 + "]" * 3000, '[")",' * 3000 + "]" * 3000, "-" * 50_000 + "1", "lambda a, b: " * 9000 + "1"],
    ids=["brackets", "masked brackets", "signs", "lambdas"],
)
def test_deep_code_in_newer_syntax_is_a_diagnostic(root, deep):
    assert messages(root, "a.py", f'x = t"{{({deep})}}"') == TOO_DEEP


@pytest.mark.parametrize(("piece", "broken"), [("%%time\n", False), ("except ", True)])
def test_repetition_does_not_stall_the_reader(root, piece, broken):
    assert bool(messages(root, "n.ipynb", notebook(piece * 100_000))) == broken
