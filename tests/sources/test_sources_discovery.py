"""Which files a scan covers."""

import os
from pathlib import Path

import pytest

from agentic_guard.errors import UsageError
from agentic_guard.sources import discover


def found(*targets: str, **options) -> list[str]:
    files = discover([Path(target) for target in targets], **options).files
    return [path.relative_to(Path.cwd()).as_posix() for path in files]


def notes(*targets: str) -> dict[str, str]:
    return {each.file: each.message.partition(":")[0] for each in discover([*map(Path, targets)]).diagnostics}


def test_files_are_sorted_and_come_once(write):
    write(dict.fromkeys(["b.py", "a/n.ipynb", "x.py/c.py", "notes.txt"], ""))
    assert found(".", "a", "b.py") == ["a/n.ipynb", "b.py", "x.py/c.py"]


def test_other_peoples_code_is_skipped(write):
    skipped = ["v/pyvenv.cfg", "v/a.py", "c/conda-meta/x", "c/a.py", "lib/site-packages/a.py", "node_modules/a.py"]
    write(dict.fromkeys([*skipped, ".ipynb_checkpoints/a.ipynb", "venv/a.py"], ""))
    assert found(".") == ["venv/a.py"]


def test_tests_are_skipped_by_folder_or_by_name_and_content(write):
    tests = {
        "a_test.py": "class A(unittest.TestCase): ...",
        "conftest.py": "@pytest.fixture\ndef agent(): ...",
        "test_a.py": "async def test_it(): ...",
        "tests/helper.py": "",
    }
    scripts = {"check.py": "def test_it(): ...", "test_b.py": "go()", "test_c.py": "def test_it(a): ...\ntest_it(1)"}
    write(tests | scripts)
    assert found(".") == list(scripts)
    assert found(".", include_tests=True) == sorted(tests | scripts)
    assert found("test_a.py", "tests") == ["test_a.py", "tests/helper.py"]


def test_git_ignored_files_are_skipped_unless_named(write):
    write({".git/info/exclude": "mine.py", ".gitignore": "!\n\\\n/scratch/\ngen_*.py\n"})
    write({"app/.gitignore": "out/\n!gen_kept.py", "app/nested/.git": "gitdir: elsewhere"})
    kept = ["app/gen_kept.py", "app/nested/gen_a.py", "app/scratch/a.py"]
    write(dict.fromkeys([*kept, "mine.py", "scratch/a.py", "app/gen_a.py", "app/out/a.py"], ""))
    assert found(".") == found("app") == kept
    assert found("scratch", "app/gen_a.py") == ["app/gen_a.py", "scratch/a.py"]


def test_excluded_applies_to_named_and_found_files(root, write):
    write(dict.fromkeys(["a.py", "b.py", "old/c.py"], ""))
    banned = {(root / "b.py", False), (root / "old", True)}
    assert found(".", "b.py", "old", excluded=lambda path, is_folder: (path, is_folder) in banned) == ["a.py"]


def test_the_root(root, write):
    write(dict.fromkeys(["a/b.py", "repo/.git/HEAD", "repo/app/a.py", "../far/a/x.py", "../far/b/y.py"], ""))
    assert discover([Path("repo/app/a.py")]).root == root / "repo"
    assert discover([Path("a")]).root == root
    assert discover([Path("../far/a/x.py")]).root == root.parent / "far/a"
    assert discover([Path("../far/a"), Path("../far/b")]).root == root.parent / "far"


def test_links(root, write):
    write(dict.fromkeys(["app/a.py", "shared/s.py", "other.py", "../outside/o.py"], ""))
    links = {"same.py": "a.py", "lib": "../shared", "up": "..", "here": ".", "gone.py": "x", "loop.py": "loop.py"}
    for name, target in (links | {"out": "../../outside", "out.py": "../../outside/o.py"}).items():
        (root / "app" / name).symlink_to(target)
    assert found("app") == ["app/a.py", "shared/s.py"]
    assert notes("app") == {
        "app/gone.py": "a broken link",
        "app/loop.py": "a broken link",
        "app/out": "a link out of the project, which is not followed",
        "app/out.py": "a link out of the project, which is not followed",
    }


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_are_named_and_never_opened(root):
    for name in ("test_x.py", ".gitignore"):
        os.mkfifo(root / name)
    assert notes(".") == notes("test_x.py") == {"test_x.py": "not a regular file"}


def test_an_unreadable_folder_is_named(root, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        assert notes(".") == {".": "the folder cannot be read"}


@pytest.mark.parametrize("target", ["missing", "notes.txt", "notes.txt/a.py"])
def test_a_wrong_target_is_a_usage_error(write, target):
    write({"notes.txt": ""})
    with pytest.raises(UsageError, match=target):
        found(target)
