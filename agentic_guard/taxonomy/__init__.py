"""What a tool or a library call can do, from taxonomy.yaml and the project's own files."""

from agentic_guard.taxonomy.catalog import Taxonomy
from agentic_guard.taxonomy.loading import load
from agentic_guard.taxonomy.schema import (
    ApprovalRow,
    CallKind,
    CallRow,
    InputRow,
    Level,
    LibraryRow,
    NameRow,
    Row,
    ServerRow,
    ToolsRow,
)
from agentic_guard.taxonomy.spelling import words
from agentic_guard.taxonomy.verdicts import Verdict

__all__ = [
    "ApprovalRow",
    "CallKind",
    "CallRow",
    "InputRow",
    "Level",
    "LibraryRow",
    "NameRow",
    "Row",
    "ServerRow",
    "Taxonomy",
    "ToolsRow",
    "Verdict",
    "load",
    "words",
]
