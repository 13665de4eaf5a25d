"""Find prompt-injection risks in LLM agent code.

The names in `__all__` are the public API. Every submodule is internal.
"""

from typing import TYPE_CHECKING

from agentic_guard.errors import UsageError
from agentic_guard.ir import Confidence, Diagnostic, Location, Severity
from agentic_guard.results import Finding, ScanResult

if TYPE_CHECKING:
    from agentic_guard.pipeline import scan

__version__ = "0.2.0"
__all__ = ["Confidence", "Diagnostic", "Finding", "Location", "ScanResult", "Severity", "UsageError", "scan"]


def __getattr__(name: str) -> object:
    # The analyzer is imported on first use, so that `--version` and `--help` answer at once.
    if name == "scan":
        from agentic_guard.pipeline import scan

        return scan
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
