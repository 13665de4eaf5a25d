"""A scan's result to text. Each format is imported on use, because rich and sarif-om are slow to load."""

from enum import StrEnum
from typing import TextIO

from agentic_guard.results import ScanResult


class Format(StrEnum):
    PRETTY = "pretty"
    JSON = "json"
    SARIF = "sarif"


def write(result: ScanResult, form: Format, stream: TextIO, *, saved: bool = False) -> None:
    """Write one report. A `saved` report owes nothing to the terminal: neither its width nor its colours."""
    match form:
        case Format.PRETTY:
            from agentic_guard.report import pretty

            pretty.write(result, stream, saved=saved)
        case Format.JSON:
            from agentic_guard.report import json

            stream.write(json.render(result))
        case Format.SARIF:
            from agentic_guard.report import sarif

            stream.write(sarif.render(result))
