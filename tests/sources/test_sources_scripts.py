"""Reading `.py` files: encodings, places, newer syntax, and the causes of failure."""

import ast
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from agentic_guard.sources import Project, Source


def load(root: Path, content: str | bytes) -> Source:
    (root / "a.py").write_bytes(content.encode() if isinstance(content, str) else content)
    return Project(root).load(root / "a.py")


def place(source: Source, name: str) -> tuple[int, int, int]:
    (unit,) = source.units
    (node,) = (node for node in ast.walk(unit.tree) if isinstance(node, ast.Name) and node.id == name)
    location = unit.locate(node)
    assert location.code[location.column : location.end_column] == name
    return location.line, location.column, location.end_column


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff#\nx = 'é'; here\n".encode(),
        "#\r\nx = 'é'; here\r\n".encode(),
        "#\rx = 'é'; here\r".encode(),
        "# \f\u2028\nx = 'é'; here".encode(),
        "# coding: latin-1\nx = 'é'; here\n".encode("latin-1"),
    ],
)
def test_places_count_characters_and_pythons_own_lines(root, content):
    assert place(load(root, content), "here") == (2, 9, 13)


def test_a_place_ends_with_its_first_line(root):
    (unit,) = load(root, "x = f(1,  \n  2)").units
    location = unit.locate(unit.tree.body[0].value)
    assert (location.file, location.line, location.column, location.end_column) == ("a.py", 1, 4, 8)
    assert unit.locate(unit.tree).line == 1


def test_a_long_line_is_cut(root):
    (unit,) = load(root, f"x = '{'a' * 5000}'").units
    assert unit.locate(unit.tree.body[0]).code == "x = '" + "a" * 395 + "..."


def test_the_scanned_codes_warnings_stay_quiet(root):
    with warnings.catch_warnings(record=True, action="always") as seen:
        assert load(root, r'price = "\$\d"; t = f"\d{a["k"]}"').diagnostics == ()
    assert seen == []


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ('x = f"a {row["k"]!r:>{w}} {{b}}\\n"', "x = f\"a {row['k']!r:>{w}} {{b}}\\n\""),
        ('x = f"{f"{a["k"]}"}{b}"', "x = f'''{f\"{a['k']}\"}{b}'''"),
        ('x = ("a"  # c\n  f"b{d["k"]}"\n  "c").strip()', "x = f\"ab{d['k']}c\".strip()"),
        ('x = f"{\n  a  # why\n}"', 'x = f"{a}"'),
        ('x = rf"\\d{a["k"], b}"', "x = rf\"\\d{a['k'], b}\""),
        ('x = f"{a!r } {b["k"]}"', "x = f\"{a!r} {b['k']}\""),
        ('x = f"{a = } {b["k"]}"', "x = f\"{a = } {b['k']}\""),
        ('y = f"{i:4d} | "\nx = f"{a["k"]}"', "y = f'{i:4d} | '\nx = f\"{a['k']}\""),
        (
            'if a: pass\nelif f"{a["k"]}":  # why\n  pass\nelse: f"{b["k"]}"',
            "if a: pass\nelif f\"{a['k']}\": pass\nelse: f\"{b['k']}\"",
        ),
        ('@tool(f"{a["k"]}")\ndef f(): pass', "@tool(f\"{a['k']}\")\ndef f(): pass"),
        ('match f"{a["k"]}":\n  case 1: f"{b["k"]}"', "match f\"{a['k']}\":\n  case 1: f\"{b['k']}\""),
        (
            'match[f"{a["k"]}"]:\n  case[b] if f"{b["k"]}":\n    pass',
            "match [f\"{a['k']}\"]:\n  case [b] if f\"{b['k']}\": pass",
        ),
        ("try: pass\nexcept A, B: pass", "try: pass\nexcept (A, B): pass"),
        ("try: pass\nexcept* A, B:\n  pass", "try: pass\nexcept* (A, B): pass"),
    ],
)
def test_newer_syntax_gives_the_tree_of_its_older_spelling(root, newer, older):
    (unit,) = load(root, newer).units
    assert ast.unparse(unit.tree) == ast.unparse(ast.parse(older))


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="t-strings are native")
def test_t_strings_become_f_strings(root):
    (unit,) = load(root, 'x = (t"don\'t" t"""\n{who!r:>8}""")').units
    assert ast.dump(unit.tree) == ast.dump(ast.parse('x = f"don\'t\\n{who!r:>8}"'))


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="defaults of type parameters are native")
def test_type_parameters_are_dropped(root):
    (unit,) = load(root, "type P[T = int] = list[T]\nclass B[\n  T: str = str,\n](A):\n  def g[U = V](s): ...").units
    assert ast.unparse(unit.tree) == ast.unparse(ast.parse("P = list[T]\nclass B(A):\n  def g(s): ..."))
    assert [node.lineno for node in (*unit.tree.body, *unit.tree.body[1].body)] == [1, 2, 5]


def test_lowered_code_keeps_its_places(root):
    source = load(root, 'if x:\n    é = g(t"""é {first["é"]}\né {second}""", third)\nlast')
    assert [place(source, name) for name in ("first", "second", "third", "last")] == [
        (2, 17, 22),
        (3, 3, 9),
        (3, 15, 20),
        (4, 0, 4),
    ]


def test_a_script_exported_from_a_notebook_is_read(root):
    assert place(load(root, "!pip install x>=1\nhere"), "here") == (2, 0, 4)


@pytest.mark.parametrize(
    ("content", "cause", "line"),
    [
        ("x = 1\ndef (", "syntax error", 2),
        ('x = t"{a["k"]}"\ndef (', "syntax error", 2),
        ('x = 1\nprint "sent"', "Python 2", 2),
        ("x = 1\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> f\n", "merge conflict", 2),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:a\nsize 9\n", "Git LFS pointer", None),
        ("x = 1\n\0", "null bytes", None),
        pytest.param('x = 1\ngo(f"{x}"\n' + "y = a.b\n" * 400, "syntax error", 2, id="unclosed"),
        (b"\n\nx = '\xe9'", "can't decode byte 0xe9", None),
        ("x = 1".encode("utf-16"), "cannot be decoded", None),
        ("# coding: no-such\n", "unknown encoding: no-such", None),
        ("# coding: rot13\n", "not a text encoding", None),
    ],
)
def test_a_failure_names_its_cause(root, content, cause, line):
    source = load(root, content)
    (diagnostic,) = source.diagnostics
    assert cause in diagnostic.message
    assert (source.units, diagnostic.file, diagnostic.kind, diagnostic.line) == ((), "a.py", "file", line)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_what_is_no_file_is_a_diagnostic(root):
    os.mkfifo(root / "pipe.py")
    messages = [Project(root).check(root / name)[0].message for name in ("pipe.py", "gone.py")]
    assert messages == ["not a regular file", "cannot be read: No such file or directory"]


def test_a_file_is_parsed_once(root, write):
    write({"a.py": "x = 1"})
    project = Project(root)
    assert project.load(root / "a.py") is project.load(root / "a.py")


def test_ordinary_code_imports_no_slow_library(root, write):
    write({"a.py": 'x = f"{y}"\ndef ('})
    script = (
        "import sys, pathlib, agentic_guard.sources as s; here = pathlib.Path.cwd();"
        "s.Project(here).load(s.discover([here]).files[0]); print({'libcst', 'nbformat', 'pathspec'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
