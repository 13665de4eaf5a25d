"""The real pre-commit installs the hook from a git URL, and git runs it."""

import sys

import pytest

AGENT = """\
from agents import Agent
from helpers import look, act

agent = Agent(name="desk", instructions="Help.", tools=[look, act])
"""
HELPERS = """\
import subprocess
import requests
from agents import function_tool

@function_tool
def look() -> str:
    return requests.get("https://example.com/news").text

@function_tool(needs_approval={})
def act(command: str) -> str:
    return subprocess.getoutput(command)
"""


@pytest.fixture
def config(project, published, documented):
    revision = published.git("rev-parse", "HEAD").stdout.strip()
    text = documented("pre-commit").replace("https://github.com/OWNER/agentic-guard", published.path.as_uri())
    project.write(".pre-commit-config.yaml", text := text.replace("COMMIT", revision))
    project.run(sys.executable, "-m", "pre_commit", "install").check_returncode()
    return text


@pytest.fixture
def committed(project, config):
    project.write("app.py", AGENT)
    project.write("helpers.py", HELPERS.format(True))
    result = project.commit()
    assert result.returncode == 0, result.stdout
    assert "Passed" in result.stdout
    return project


def test_a_changed_tool_is_found_in_an_unchanged_agent(committed):
    committed.write("helpers.py", HELPERS.format(False))
    result = committed.commit()
    assert result.returncode == 1
    assert "IG001" in result.stdout
    assert "app.py:4" in result.stdout


def test_a_commit_that_only_deletes_is_scanned_strictly(committed):
    (committed.path / "app.py").unlink()
    result = committed.commit()
    assert result.returncode == 1
    assert "exit code: 3" in result.stdout


def test_the_config_counts_and_args_outweigh_it(project, config):
    project.add_fixture("unsafe")
    project.write("agentic-guard.toml", 'fail-on = "critical"\n')
    result = project.commit()
    assert result.returncode == 0, result.stdout
    project.write(".pre-commit-config.yaml", config + "        args: [--strict, --fail-on=high]\n")
    assert "exit code: 1" in project.commit().stdout
