"""A file keeps all but the edit: its comments, layout, encoding and line ends."""

import json
from pathlib import Path

import pytest
from mending import AGENT, FUNCTIONS, GATED, OPENAI, UNSAFE, fixed, left, new_lines, write
from scanning import cases

ADK = "from google.adk.agents import Agent\n"
WRAPPED = AGENT.replace("send_email", "FunctionTool(send_email, require_confirmation=True)")
IMPORT = "from google.adk.tools import FunctionTool\n"


def test_the_edit_goes_where_the_tool_is_defined():
    tools, app = write("mail/tools.py", OPENAI), write("app.py", "from mail.tools import *", AGENT)
    before = app.read_bytes()
    fixed("app.py")
    assert (tools.read_text() + AGENT, app.read_bytes()) == (GATED, before)


def test_a_file_that_imports_no_framework_is_edited_and_proven():
    indented = "".join(f"    {line}\n" for line in FUNCTIONS.replace("def ", "@agent.tool_plain\ndef ").splitlines())
    tools = write("tools.py", f"def register(agent):\n{indented}")
    write("app.py", "from pydantic_ai import Agent\nfrom tools import register\nregister(Agent('m'))")
    fixed()
    assert "@agent.tool_plain(requires_approval=True)\n    def send_email" in tools.read_text()


@cases(
    "before, after",
    {
        "no arguments": ("()", "(needs_approval=True)"),
        "a trailing comma": ("(a=1,)", "(a=1, needs_approval=True,)"),
        "an argument a line": ("(\n  a=1,\n  b=2,\n)", "(\n  a=1,\n  b=2,\n  needs_approval=True,\n)"),
        "a comment after the last": ("(\n\ta=1  # One.\n)", "(\n\ta=1,  # One.\n\tneeds_approval=True\n)"),
        "a comment below it": ("(\n  a=1,\n  # b=2,\n)", "(\n  a=1,\n  needs_approval=True,\n  # b=2,\n)"),
        "aligned arguments": ("(a=1,\n     b=2)", "(a=1,\n     b=2,\n     needs_approval=True)"),
        "wide characters": ("(a='é𝄞')  # ü", "(a='é𝄞', needs_approval=True)  # ü"),
    },
)
def test_layout(before, after):
    path = write("app.py", UNSAFE.replace("tool\ndef send", f"tool{before}\ndef send"))
    fixed()
    assert path.read_text(encoding="utf-8") == UNSAFE.replace("tool\ndef send", f"tool{after}\ndef send")


@cases(
    "saved",
    {
        "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
        "CR": lambda text: text.replace("\n", "\r").encode(),
        "mixed ends": lambda text: text.replace('"""\n', '"""\r\n').encode(),
        "a byte order mark": lambda text: text.encode("utf-8-sig"),
        "Latin-1": lambda text: f"# coding: latin-1\n# café\n{text}".encode("latin-1"),
        "Shift JIS": lambda text: f"# coding: shift_jis\n# 送信\n{text}".encode("shift_jis"),
        "no last line end": lambda text: text.rstrip().encode(),
        "a form feed and a line separator": lambda text: f"\f\n# a\u2028b\n{text}".encode(),
    },
)
def test_bytes(saved):
    path = write("app.py", saved(ADK + FUNCTIONS + AGENT))
    fixed()
    assert path.read_bytes() == saved(ADK + IMPORT + FUNCTIONS + WRAPPED)


@cases(
    "before, after",
    {
        "it is there": (IMPORT, IMPORT),
        "in order": ("from google.adk.tools import load_memory\n", IMPORT.replace("\n", ", load_memory\n")),
        "a name a line": (
            "from google.adk.tools import (\n    AgentTool,  # Ours.\n    load_memory,\n)\n",
            "from google.adk.tools import (\n    AgentTool,  # Ours.\n    FunctionTool,\n    load_memory,\n)\n",
        ),
        "beside the package": ("import zlib\n", f"{IMPORT}import zlib\n"),
    },
)
def test_imports(before, after):
    path = write("app.py", ADK + before + FUNCTIONS + AGENT)
    fixed()
    assert path.read_text() == ADK + after + FUNCTIONS + WRAPPED


@pytest.mark.parametrize("clash", ["class FunctionTool: ...", "from other import *\nFunctionTool()"])
def test_an_import_takes_no_name_that_is_in_use(clash):
    lines = new_lines(ADK, clash, FUNCTIONS, AGENT)
    assert lines[0] == "from google.adk.tools import FunctionTool as google_FunctionTool"
    assert "google_FunctionTool(send_email" in lines[1]


def test_several_names_join_an_import_in_order():
    lines = new_lines("from pydantic_ai import Agent", FUNCTIONS, AGENT)
    assert lines[0] == "from pydantic_ai import Agent, DeferredToolRequests, Tool"


def test_an_import_stays_in_the_function_that_imports_the_framework():
    assert new_lines(f"{FUNCTIONS}def build():\n    {ADK}    {AGENT}") == [f"    {IMPORT[:-1]}", f"    {WRAPPED[:-1]}"]


def _notebook(*sources):
    output = {"output_type": "stream", "name": "stdout", "text": ["é\n"]}
    blank = {"cell_type": "code", "metadata": {"tags": ["x"]}, "outputs": [output], "execution_count": 3}
    cells = [{"cell_type": "markdown", "metadata": {}, "source": AGENT}, *(blank | {"source": e} for e in sources)]
    return {"cells": cells, "metadata": {"number": 1.0}, "nbformat": 4, "nbformat_minor": 4}


@cases(
    "split, saved",
    {
        "as Jupyter saves it": (True, lambda book: json.dumps(book, indent=1, ensure_ascii=False).encode() + b"\n"),
        "on one line, in ASCII": (True, lambda book: json.dumps(book).encode()),
        "one string a cell": (False, lambda book: json.dumps(book, indent=2).encode()),
        "from Windows": (True, lambda book: json.dumps(book, indent=1).replace("\n", "\r\n").encode("utf-8-sig")),
    },
)
def test_a_notebook_changes_only_in_the_source_of_the_edited_cell(split, saved):
    def book(last):
        cells = (ADK, FUNCTIONS, f"!pip install google-adk\n{last}%time print('é')")
        return saved(_notebook(*(each.splitlines(keepends=True) if split else each for each in cells)))

    path = write("app.ipynb", book(AGENT))
    fixed()
    assert path.read_bytes() == book(f"{IMPORT}\n{WRAPPED}")


def test_an_indented_cell_is_left():
    write("app.ipynb", json.dumps(_notebook("".join(f"  {line}\n" for line in UNSAFE.splitlines()))))
    assert "The whole cell is indented." in left()


def test_a_link_stays_a_link():
    real = write("real/agent.py", UNSAFE)
    Path("app.py").symlink_to(real)
    fixed()
    assert (Path("app.py").is_symlink(), real.read_text()) == (True, GATED)
