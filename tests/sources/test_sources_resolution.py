"""What an import or a file name means in a project."""

import pytest

from agentic_guard.sources import Project

SDK = ["src/agents/" + name for name in ("__init__.py", "function_schema.py", "run_context.py", "model_settings.py")]


@pytest.mark.parametrize(
    ("files", "importer", "module", "expected"),
    [
        (["tools.py", "a/tools.py", "b/tools.py"], "a/x/main.py", "tools", "a/tools.py"),
        (["tools.py", "a/src/tools.py"], "a/main.py", "tools", "a/src/tools.py"),
        (["p/__init__.py", "p.py"], "main.py", "p", "p/__init__.py"),
        (["a/p/__init__.py", "p/q.py"], "a/main.py", "p.q", "p/q.py"),
        (["p/deep/q.py"], "main.py", "p", "p"),
        (["p/notes.txt"], "main.py", "p", None),
        (["a/p/q.py", "p.py"], "a/main.py", "p", "p.py"),
        (["../outside.py"], "main.py", "outside", None),
        ([], "agents.py", "agents", None),
        (["agents.py"], "a/agents.py", "agents", "agents.py"),
        (["agents/__init__.py", "agents/agent.py"], "main.py", "agents", "agents/__init__.py"),
        (["agents/__init__.py"], "main.py", "agents.mcp", None),
        (SDK, "examples/main.py", "agents", None),
        (SDK, "examples/main.py", "agents.run_context", None),
        (["google/adk/runners.py"], "main.py", "google.adk.runners", "google/adk/runners.py"),
        (["langgraph/prebuilt/chat_agent_executor.py"], "main.py", "langgraph.prebuilt", None),
        (["langchain_agent/tools.py"], "main.py", "langchain_agent.tools", "langchain_agent/tools.py"),
        (["a/email.py"], "a/main.py", "email", "a/email.py"),
        (["email.py"], "a/main.py", "email", None),
        (["a/email.py", "a/__init__.py"], "a/main.py", "email", None),
        (["email/utils.py"], "main.py", "email.utils", None),
        (["p/email.py"], "p/main.py", ".email", "p/email.py"),
        (["p/__init__.py"], "p/q/main.py", "..", "p/__init__.py"),
        ([], "p/__init__.py", ".", "p"),
        (["tools.py"], "p/main.py", ".tools", None),
        (["../outside.py"], "main.py", "..outside", None),
    ],
)
def test_resolve(root, write, files, importer, module, expected):
    write(dict.fromkeys([*files, importer], ""))
    name = module.lstrip(".")
    assert Project(root).resolve(root / importer, name, len(module) - len(name)) == (expected and root / expected)


def test_submodule(root, write):
    write(dict.fromkeys(["p/__init__.py", "p/a.py", "p/q/b.py"], ""))
    project = Project(root)
    assert project.submodule(root / "p/__init__.py", "a") == root / "p/a.py"
    assert project.submodule(root / "p/q", "b") == root / "p/q/b.py"
    assert project.submodule(root / "p/__init__.py", "missing") is None
    assert project.submodule(root / "p/a.py", "q") is None


def test_links_are_followed_only_inside_the_project(root, write):
    write({"real.py": "", "../outside.py": ""})
    for name, target in (("inner.py", "real.py"), ("outer.py", "../outside.py"), ("loop.py", "loop.py")):
        (root / name).symlink_to(target)
    project, names, expected = Project(root), ("inner", "outer", "loop"), [root / "real.py", None, None]
    assert [project.resolve(root / "main.py", name) for name in names] == expected
    assert [project.find(root / "main.py", f"{name}.py") for name in names] == expected


def test_find(root, write):
    write({"a/mcp.json": "", "mcp.json": "", "servers/x.py": "", "../outside.json": ""})
    project, near = Project(root), root / "a/main.py"
    assert project.find(near, "./mcp.json") == root / "a/mcp.json"
    assert project.find(near, "servers/x.py") == root / "servers/x.py"
    assert project.find(near, str(root / "mcp.json")) == root / "mcp.json"
    for name in ("../outside.json", str(root.parent / "outside.json"), "servers", "", "a\0b", "x" * 5000):
        assert project.find(near, name) is None


def test_read_text(root, write):
    write({"bom.json": "\ufeff{}", "binary": b"\xff", "large": "x" * 2_200_000})
    assert [Project(root).read_text(root / name) for name in ("bom.json", "binary", "large", "gone")] == [
        "{}",
        None,
        None,
        None,
    ]


def test_display(root):
    beside = root.with_name("project2") / "b.py"
    assert [Project(root).display(path) for path in (root / "a/b.py", beside)] == ["a/b.py", beside.as_posix()]
