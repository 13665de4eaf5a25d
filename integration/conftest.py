"""Slow tests, which install the scanner as a user's tools would. `.ci/integration` runs them."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
_IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]


class Repository:
    def __init__(self, path, **environment):
        self.path = path
        self.environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        self.environment |= {"GIT_CONFIG_GLOBAL": os.devnull, **environment}
        path.mkdir(exist_ok=True)
        self.git("init").check_returncode()

    def run(self, *command, **environment):
        """The finished process, with both its streams in `stdout`."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.run(command, cwd=self.path, env=self.environment | environment, check=False, **streams)

    def git(self, *arguments):
        return self.run("git", *_IDENTITY, *arguments)

    def commit(self):
        self.git("add", "--all").check_returncode()
        return self.git("commit", "--message", "Change")

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")

    def add_fixture(self, safety, name="app.py"):
        self.write(name, (ROOT / f"fixtures/ig001/inbox_{safety}.py").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """This tree as a repository of its own, with the edits that are not committed yet."""
    copy = Repository(tmp_path_factory.mktemp("published"))
    for folder in ("agentic_guard", "docs"):
        shutil.copytree(ROOT / folder, copy.path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, copy.path)
    copy.commit().check_returncode()
    return copy


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """Makes a user's empty repository. All share one cache of hooks."""
    cache = str(tmp_path_factory.mktemp("pre-commit"))
    return lambda: Repository(tmp_path_factory.mktemp("my project"), PRE_COMMIT_HOME=cache)


@pytest.fixture
def project(workspace):
    return workspace()


@pytest.fixture(scope="session")
def documented():
    """Gives the first block of code under a heading of docs/ci.md."""
    page = (ROOT / "docs/ci.md").read_text(encoding="utf-8")
    return lambda heading: re.search(rf"## {heading}\n.*?```\w+\n(.*?)```", page, re.DOTALL)[1]
