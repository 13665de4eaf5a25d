"""Writes a small project, scans it, and reads the result."""

import json
import os
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from unittest.mock import patch

import pytest

import agentic_guard
from agentic_guard import ScanResult

Files = Mapping[str, str | list[str]]
"""The text of each file; for a notebook, that of each cell."""


def code(*parts: str) -> str:
    """Joins pieces of code that are each indented in their own way."""
    return "".join(dedent(part).strip("\n") + "\n" for part in parts)


def notebook(cells: list[str]) -> str:
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    written = [blank | {"source": code(cell)} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": written})


def scan(*parts: str, files: Files | None = None) -> ScanResult:
    """Scans a project whose `app.py` is made of these parts. An internal error is raised."""
    with TemporaryDirectory() as folder, chdir(folder), patch.dict(os.environ, AGENTIC_GUARD_DEBUG="1"):
        for name, text in {**({"app.py": code(*parts)} if parts else {}), **(files or {})}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(code(text) if isinstance(text, str) else notebook(text), encoding="utf-8")
        return agentic_guard.scan(".")


def cases(names: str, table: Mapping[str, object]) -> pytest.MarkDecorator:
    """Parametrizes a test with a table whose keys say what each case is."""
    return pytest.mark.parametrize(names, table.values(), ids=table.keys())


def found(result: ScanResult, rule: str) -> dict[str, str]:
    """The severity of a rule's findings, by subject. That of IG001 is the sink's name."""
    return {each.subject: each.severity.value for each in reversed(result.findings) if each.rule_id == rule}


def worst(result: ScanResult, rule: str) -> str | None:
    """The severity of a rule's worst finding. Silence counts only if an agent was found and all of it was read."""
    severity = next((each.severity.value for each in result.findings if each.rule_id == rule), None)
    assert severity or (result.agents and not result.diagnostics), result.diagnostics
    return severity


def tools(result: ScanResult, agent: str | None = None) -> set[str]:
    """The names of the tools that one agent holds, or that any does."""
    return {tool.name for each in result.agents if agent in (None, each.name) for tool in each.tools}
