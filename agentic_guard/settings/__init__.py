"""What a scan is asked to do. `loading.load` makes it from the config file and the flags."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from agentic_guard.ir import Confidence, Severity
from agentic_guard.results import Finding


class Threshold(StrEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"
    INFO = "info"
    NONE = "none"

    def reached_by(self, severity: Severity) -> bool:
        return self is not Threshold.NONE and severity.rank >= Severity(self).rank


@dataclass(frozen=True, slots=True)
class Settings:
    exclude: tuple[tuple[Path, str], ...] = ()
    """Patterns in `.gitignore` syntax, each after the absolute folder that it starts from."""
    rules_off: frozenset[str] = frozenset()
    fail_on: Threshold = Threshold.HIGH
    min_severity: Severity = Severity.INFO
    min_confidence: Confidence = Confidence.LOW
    taxonomy: tuple[Path, ...] = ()
    """The project's own files. A later one overrides an earlier one."""
    baseline: Path | None = None
    include_tests: bool = False
    ignore_comments: bool = True
    """Whether ignore comments in the scanned code have a say."""
    trusted: bool = True
    """Whether the scanned code may keep files out of the scan, by an ignore file or by looking installed."""

    def shows(self, finding: Finding) -> bool:
        """`min_severity` never hides what fails the build. `min_confidence` takes a finding out of both."""
        is_severe = finding.severity.rank >= self.min_severity.rank or self.fail_on.reached_by(finding.severity)
        return is_severe and finding.confidence.rank >= self.min_confidence.rank
