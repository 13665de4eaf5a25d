"""What a project's agents hold and how they are wired. Each format is imported on use."""

from enum import StrEnum
from typing import TextIO

from agentic_guard.results import ScanResult


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    MERMAID = "mermaid"


def write(result: ScanResult, form: Format, stream: TextIO, *, saved: bool = False) -> str | None:
    """Write the inventory. Returns a warning if its reader is likely to refuse it."""
    match form:
        case Format.TABLE:
            from agentic_guard.report.inventory import table

            table.write(result, stream, saved=saved)
        case Format.JSON:
            from agentic_guard.report.inventory import json

            stream.write(json.render(result))
        case Format.MERMAID:
            from agentic_guard.report.inventory import mermaid

            chart = mermaid.Chart(result)
            stream.write(chart.text)
            return chart.warning
    return None
