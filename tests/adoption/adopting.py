"""A small project's parts, and the real command to run on it."""

import json
from pathlib import Path
from typing import Any

from scanning import code, notebook
from typer.testing import CliRunner

from agentic_guard.cli import app

TOOLS = """
from agents import Agent, function_tool

@function_tool
def read_email(number: int) -> str: ...

@function_tool
def send_email(to: str, body: str) -> str: ...

@function_tool
def write_file(name: str, text: str) -> str: ...
"""
INBOX = 'agent = Agent(name="inbox", tools=[read_email, send_email])'
"""One high finding."""
BOTH = 'agent = Agent(name="inbox", tools=[read_email, send_email, write_file])'
"""A high and a medium one."""
PROMPT = 'tutor = Agent(name="tutor", instructions=f"Teach {input()}")'
"""A medium IG002."""
GAP = 'import plugins\nhost = Agent(name="host", tools=plugins.load())'
QUIET = 'poet = Agent(name="poet")'


def write(name: str | Path, *parts: str) -> None:
    """In a notebook, each part is a cell."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(notebook(list(parts)) if path.suffix == ".ipynb" else code(*parts), encoding="utf-8")


def run(*arguments: str) -> Any:
    return CliRunner().invoke(app, ["scan", *arguments])


def report(*arguments: str) -> dict[str, Any]:
    outcome = run("-f", "json", *arguments)
    assert outcome.exit_code != 2, outcome.stderr
    return json.loads(outcome.stdout)


def error(*arguments: str) -> str:
    outcome = run(*arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert outcome.stderr.startswith("agentic-guard: error: ")
    assert outcome.stderr.count("\n") == 1
    return outcome.stderr


def values(items: list[dict[str, Any]], key: str = "subject") -> list[Any]:
    return sorted(each[key] for each in items)


def files(items: list[dict[str, Any]]) -> list[str]:
    return sorted(each["location"]["file"] for each in items)
