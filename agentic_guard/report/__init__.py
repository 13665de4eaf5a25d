"""A scan's result to text. Each format is imported on use, because rich, sarif-om and Jinja are slow to load."""

from enum import StrEnum
from typing import TextIO

from agentic_guard.results import ScanResult


class Format(StrEnum):
    PRETTY = "pretty"
    JSON = "json"
    SARIF = "sarif"
    HTML = "html"
    GITHUB = "github"
    GITLAB = "gitlab"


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
        case Format.HTML:
            from agentic_guard.report import html

            stream.write(html.render(result))
        case Format.GITHUB:
            from agentic_guard.report import github

            stream.write(github.render(result, stream.encoding or "utf-8"))
        case Format.GITLAB:
            from agentic_guard.report import gitlab

            stream.write(gitlab.render(result))
