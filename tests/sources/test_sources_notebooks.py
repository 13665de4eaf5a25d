"""Reading notebooks, and finding a cell's code in the raw JSON."""

import ast
import json
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentic_guard.sources import Project, RawNotebook, Source

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def code(text: str, kind: str = "code") -> dict:
    return {"cell_type": kind, "metadata": {}, "source": re.findall(r"[^\n]*\n|[^\n]+", text)}


def document(*cells: dict, **metadata: object) -> dict:
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def format_3(*inputs: list[str]) -> dict:
    cells = [{"cell_type": "code", "language": "python", "metadata": {}, "outputs": [], "input": i} for i in inputs]
    heading = {"cell_type": "heading", "level": 1, "metadata": {}, "source": ["Title"]}
    return {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [heading, *cells]}]}


def read(data: object) -> tuple[Source, RawNotebook]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder).resolve() / "n.ipynb"
        content = data if isinstance(data, str | bytes) else json.dumps(data)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        raw = RawNotebook(path)
        raw.position(0, 1, 0, 0)  # Reads the file while it exists.
        return Project(path.parent).load(path), raw


def programs(source: Source) -> dict[int | None, str]:
    return {unit.cell: ast.unparse(unit.tree) for unit in source.units}


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("%pip install 'a>=1'\n!echo it's (fine\nx", "pass\npass\nx"),
        ("files = !ls -la\na, b = %env HOME", "files = get_ipython()\na, b = get_ipython()"),
        ("for m in ms:\n    !echo {m}", "for m in ms:\n    pass"),
        ("!pip install \\\n    a \\\n    b\nx", "pass\nx"),
        ("Agent?\nos.path??\n?tool", "pass\npass\npass"),
        ("pip install openai-agents\ncd ..\nrun = 1\nenv if a else b", "pass\npass\nrun = 1\nenv if a else b"),
        ("%time x = f(\n1)", "pass\nx = f(1)"),
        ("x = %time f()", "x = f()"),
        ("%time for a in b: f(a)", "for a in b:\n    f(a)"),
        ("%%time\nx = 1", "x = 1"),
        ("# Setup\n%%capture --no-stderr\n%%time\n!ls\nx", "pass\nx"),
        ("  x = 1\n  y = 2", "x = 1\ny = 2"),
        ("await go()\nasync with a as b:\n    pass", "await go()\nasync with a as b:\n    pass"),
        ('!ls\nx = """\n%% a\n!b"""', "pass\nx = '\\n%% a\\n!b'"),
        ("!ls\nx = (7\n  % 2)\ny = [x\n  != 0]", "pass\nx = 7 % 2\ny = [x != 0]"),
        ('!ls\nx = f"{a["("]}"\n!ls', "pass\nx = f\"{a['(']}\"\npass"),
    ],
)
def test_the_python_in_a_cell(cell, python):
    source, _ = read(document(code(cell)))
    assert programs(source) == {0: ast.unparse(ast.parse(python))}


def test_a_timed_statement_keeps_its_place_and_its_original_line():
    (unit,) = read(document(code("!a \\\n b\n%time x = f()")))[0].units
    location = unit.locate(unit.tree.body[-1].value)
    assert (location.cell, location.line, location.column, location.code) == (0, 3, 10, "%time x = f()")


def test_only_code_cells_are_counted_and_only_python_is_read():
    cells = code("a", "markdown"), code("%%bash\nfor f in *; do"), code("b", "raw"), code("%%writefile a.txt\nit's")
    source, _ = read(document(*cells, code("x") | {"source": "x\r\ny"}))
    assert (programs(source), source.diagnostics) == ({2: "x\ny"}, ())


@pytest.mark.parametrize(
    ("magic", "path"), [("%%writefile app/a.py", "app/a.py"), ('%%file -a "my agent.py"', "my agent.py")]
)
def test_a_written_module_is_a_unit(magic, path):
    (unit,) = read(document(code(f"{magic}\nx = 1")))[0].units
    assert (unit.writes, unit.tree.body[0].lineno) == (path, 2)


def test_a_broken_cell_costs_one_cell():
    source, _ = read(document(code("a"), code("\nresponse ="), code("") | {"source": 7}, code("b")))
    assert programs(source) == {0: "a", 3: "b"}
    assert [(each.kind, each.cell, each.line) for each in source.diagnostics] == [("cell", 1, 2), ("cell", 2, None)]


@pytest.mark.parametrize("metadata", [{"kernelspec": {"language": "R"}}, {"language_info": {"name": "julia"}}])
def test_other_kernels_are_skipped(metadata):
    source, _ = read(document(code("f <- function(x) {"), **metadata))
    assert (source.units, source.diagnostics) == ((), ())


@pytest.mark.parametrize("lines", [["a = 1\n", "b = here"], ["a = 1", "b = here"]])
def test_format_3(lines):
    text = json.dumps(format_3(["x"], lines), indent=1)
    source, raw = read(text)
    assert programs(source) == {0: "x", 1: "a = 1\nb = here"}
    line, start, end = raw.position(1, 2, 4, 8)
    assert text.split("\n")[line - 1][start:end] == "here"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "the file is empty"),
        ('{"cells": [', "invalid JSON"),
        ([1], "not an object"),
        ({"nbformat": 4, "cells": 7}, "no list of cells"),
        ({"nbformat": 3}, "cannot be upgraded"),
        ('{\n<<<<<<< HEAD\n"cells": []}', "merge conflict"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        pytest.param("[" * 100_000, "not a notebook", id="deep"),
    ],
)
def test_a_failure_names_its_cause(data, cause):
    source, raw = read(data)
    (diagnostic,) = source.diagnostics
    assert cause in diagnostic.message
    assert (source.units, diagnostic.kind, raw.position(0, 2, 0, 1)) == ((), "file", None)


def test_raw_positions():
    _, raw = read('{"cells": [\n{"cell_type": "code", "source": [\n  "a\\n",\n  "\\"\\u00e9\\"; go",\n  "ne()"]}]}')
    assert raw.position(0, 1, 0, 1) == (3, 3, 4)
    assert raw.position(0, 2, 5, 11) == (4, 15, 17)
    assert [raw.position(*place, 0, 1) for place in ((0, 3), (0, 0), (1, 1), (-1, 1))] == [None] * 4


NOISE = ["", "# it's", "!echo 'a (", "%pip install \\\n  a", "f = !ls", "f?", 's = """\n!a\n%b"""', "n = (7\n% 2)"]
texts = st.text(st.characters(codec="utf-8"), max_size=8)
cell_parts = st.tuples(st.sampled_from(["", "%%time\n"]), st.lists(st.sampled_from(NOISE), max_size=4), texts)


@seeded
@given(
    st.lists(cell_parts, min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([None, 1]),
    st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
def test_code_is_found_where_it_was_put(parts, newline, indent, flags):
    one_string, escaped, bom = flags
    cells, expected = [], []
    for index, (magic, noise, text) in enumerate(parts):
        above, lead = magic + "".join(f"{each}\n" for each in noise), f"s = {text!r}; "
        body = f"{above}{lead}mark{index}\n!ls".replace("\n", newline)
        cells += code(text, "markdown"), code(body) | ({"source": body} if one_string else {})
        expected.append((index, above.count("\n") + 1, len(lead)))
    written = json.dumps(document(*cells), indent=indent, ensure_ascii=escaped).replace("\n", newline)
    source, raw = read("\ufeff" * bom + written)

    places = [unit.locate(unit.tree.body[-2]) for unit in source.units]
    assert [(place.cell, place.line, place.column) for place in places] == expected
    for place in places:
        line, start, end = raw.position(place.cell, place.line, place.column, place.end_column)
        assert written.split(newline)[line - 1][start:end] == f"mark{place.cell}"


FRAGMENTS = [*"%!?\\\n\r\t\f\0 ()[]{}:,=#'\"é\ud800", 'f"', 't"""', "%time ", "type x", "except ", "def f[", "x"]


@seeded
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join), max_size=5))
def test_every_cell_is_a_unit_or_a_diagnostic(cells):
    source, _ = read(document(*(code(f"x\n{text}") for text in cells)))
    assert sorted(each.cell for each in (*source.units, *source.diagnostics)) == list(range(len(cells)))


KEYS = st.sampled_from(["cells", "cell_type", "source", "input", "metadata", "kernelspec", "nbformat", "worksheets"])
values = st.recursive(
    st.sampled_from([None, 1, 2, 3, 4, "code", "x", True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@seeded
@given(values | values.map(lambda source: document(code("") | {"source": source})))
def test_no_json_makes_the_reader_raise(data):
    source, _ = read(json.dumps(data))
    assert all(diagnostic.message for diagnostic in source.diagnostics)


@seeded
@given(
    st.sampled_from([document(code("a"), code("#", "markdown"), code("!ls\nb")), format_3(["a"], ["!ls\n", "b"])]),
    st.data(),
    st.binary(max_size=3) | st.sampled_from([b"null", b'"', b"[]", b"{}", b"\\ud800"]),
)
def test_no_damage_to_the_file_makes_the_reader_raise(notebook, data, damage):
    content = json.dumps(notebook).encode()
    start = data.draw(st.integers(0, len(content)))
    source, raw = read(content[:start] + damage + content[start + data.draw(st.integers(0, 8)) :])
    assert all(diagnostic.message for diagnostic in source.diagnostics)
    assert all(raw.position(unit.cell, 1, 0, 1) for unit in source.units if unit.tree.body)


@seeded
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join), min_size=1, max_size=5))
def test_whatever_a_cell_holds_its_neighbours_keep_their_places(others):
    source, _ = read(document(*(cell for text in others for cell in (code(text), code("!ls\n\nmark")))))
    places = [unit.locate(unit.tree.body[-1]) for unit in source.units if unit.cell % 2]
    assert [(each.cell, each.line, each.code) for each in places] == [
        (2 * index + 1, 3, "mark") for index in range(len(others))
    ]
