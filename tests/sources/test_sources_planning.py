"""Grouping files by their imports."""

import json
from pathlib import Path

import pytest

from agentic_guard.sources import Plan, Project, discover, plan

SDK = "from agents import Agent\n"


def planned(root: Path, target: str = ".") -> Plan:
    return plan(Project(root), discover([root / target]).files, ["agents", "langchain*", "google.adk"])


def groups(root: Path, target: str = ".") -> list[list[str]]:
    return [[path.relative_to(root).as_posix() for path in group.entries] for group in planned(root, target).groups]


@pytest.mark.parametrize(
    "code",
    [
        "import pkg.factory",
        "import os, pkg.factory as f",
        "from pkg import factory",
        "from pkg import (\n    other,  # (first), of two\n    factory as f,\n)",
        "from pkg import other, \\\n    factory",
        "from pkg \\\n    import factory",
        "from .pkg.factory import*",
        "def f():\n\timport pkg.factory",
        "try: import pkg.factory\nexcept ImportError: pass",
        "import os; from pkg import factory",
        "import os\rimport pkg.factory\r",
        "\ufeffimport pkg.factory",
        "# C:\\\nimport pkg.factory",
        "m = importlib.import_module('pkg.factory')",
    ],
)
def test_every_form_of_import_joins_files(root, write, code):
    write({"main.py": code, "pkg/factory.py": SDK})
    assert groups(root) == [["main.py", "pkg/factory.py"]]


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("import agents.mcp", True),
        ("from langchain_core.tools import tool", True),
        ("from google import adk", True),
        ("from google import genai", False),
        ("import agents_extra", False),
        ("from .agents import x", False),
        ("# import agents", False),
        ("from mine import agents", False),
        ("reimport agents", False),
    ],
)
def test_what_counts_as_a_framework(root, write, code, counts):
    write({"main.py": code})
    assert groups(root) == [["main.py"]] * counts


def test_a_plain_helper_joins_nothing(root, write):
    files = {"a.py": SDK + "import helper", "b.py": SDK + "import helper", "helper.py": "", "ui.py": "import b"}
    write(files)
    result = planned(root)
    assert groups(root) == [["a.py"], ["b.py", "ui.py"]]
    assert list(result.others) == [root / "helper.py"]
    assert result.groups[1].size == len(files["b.py"] + files["ui.py"])


def test_files_outside_the_target_connect_but_are_no_entries(root, write):
    write({"app/a.py": "import left", "app/b.py": "import right", "left.py": "import right"})
    write({"right.py": SDK + "import left"})
    assert groups(root, "app") == [["app/a.py", "app/b.py"]]


def test_importing_a_submodule_runs_its_package(root, write):
    write(
        {"main.py": "import pkg.plain", "pkg/__init__.py": "from . import bot", "pkg/plain.py": "", "pkg/bot.py": SDK}
    )
    assert groups(root) == [["main.py", "pkg/__init__.py", "pkg/bot.py"]]


def test_a_local_name_that_is_a_frameworks_counts_as_both(root, write):
    write({"a.py": SDK, "agents.py": "import langchain", "sub/b.py": SDK, "sub/agents.py": ""})
    assert groups(root) == [["a.py", "agents.py"], ["sub/b.py"]]


def test_a_frameworks_own_source_is_no_entry(root, write):
    names = ("__init__", "function_schema", "run_context", "model_settings", "mcp/server")
    write({f"src/agents/{name}.py": SDK for name in names} | {"a.py": SDK, "b.py": SDK})
    assert groups(root) == [["a.py"], ["b.py"]]
    assert len(planned(root).others) == len(names)


def test_only_a_notebooks_code_counts(root, write):
    for kind in ("code", "markdown"):
        write({f"{kind}.ipynb": json.dumps({"cells": [{"cell_type": kind, "source": ["!ls\n", SDK]}]})})
    write({"broken.ipynb": SDK})
    assert groups(root) == [["code.ipynb"]]


def test_imports_lists_what_the_project_does_not_hold(root, write):
    code = "import os.path, helper\nfrom autogen import Agent\nfrom google import genai\nfrom . import x"
    write({"main.py": code, "helper.py": "", "autogen/example.py": ""})
    assert planned(root).imports[root / "main.py"] == {"os.path", "autogen", "google.genai"}
