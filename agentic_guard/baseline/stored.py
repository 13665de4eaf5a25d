"""The baseline's file format. Every later release must read what this one writes."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec

from agentic_guard.errors import UsageError
from agentic_guard.ir import Severity
from agentic_guard.sources.files import MEGABYTE, read_setup

VERSION = 1
_LIMIT = 50 * MEGABYTE
_File = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]


class KnownFinding(msgspec.Struct, frozen=True, order=True, omit_defaults=True, kw_only=True):
    file: _File
    rule: str
    agent: str = ""
    subject: str
    severity: Severity


class KnownGap(msgspec.Struct, frozen=True, order=True, omit_defaults=True):
    file: _File
    kind: str
    agent: str = ""
    subject: str = ""


Entry = KnownFinding | KnownGap


class _Document(msgspec.Struct):
    """Unknown keys are passed over, so that a later release can add one within this version."""

    findings: list[KnownFinding]
    gaps: list[KnownGap] = []


def read(path: Path) -> list[Entry]:
    text = read_setup(path, _LIMIT)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        # Deleting a list's last line, as a stale entry invites, leaves a comma behind.
        hint = "; remove the comma after the last entry" if re.search(r",\s*[\]}]", text) else ""
        cause = f"invalid JSON ({error}){hint}" if text.strip() else "the file is empty"
        raise UsageError(f"{path}: not a baseline: {cause}") from error
    if not isinstance(data, dict) or "baseline_version" not in data:
        raise UsageError(f"{path}: not a baseline: it has no `baseline_version`")
    if (version := data["baseline_version"]) != VERSION:
        hint = "upgrade agentic-guard" if isinstance(version, int) else "write it as a number"
        raise UsageError(f"{path}: `baseline_version` is {version!r}, and this release reads {VERSION}; {hint}")
    try:
        document = msgspec.convert(data, _Document)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: not a valid baseline: {error}") from error
    return [*document.findings, *document.gaps]


def render(entries: list[Entry]) -> str:
    """One entry a line, sorted, so that a diff shows just what was accepted or fixed."""
    findings = _rows(sorted(each for each in entries if isinstance(each, KnownFinding)))
    gaps = _rows(sorted(each for each in entries if isinstance(each, KnownGap)))
    return f'{{\n  "baseline_version": {VERSION},\n  "findings": {findings},\n  "gaps": {gaps}\n}}\n'


def _rows(entries: Iterable[Entry]) -> str:
    rows = ",\n".join(f"    {_row(each)}" for each in entries)
    return f"[\n{rows}\n  ]" if rows else "[]"


def _row(entry: Entry) -> str:
    """Names in any script stay readable. What a reviewer could not see is escaped."""
    text = json.dumps(msgspec.to_builtins(entry), ensure_ascii=False)
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
