"""What `propose` returns."""

from dataclasses import dataclass
from pathlib import Path

from agentic_guard.ir import Agent, Location
from agentic_guard.results import Finding


@dataclass(frozen=True, slots=True)
class FileEdit:
    path: Path
    """Absolute, with links resolved."""
    file: str
    """As in `Location.file`."""
    old: str
    """The whole file with its own line ends, less a byte order mark. For a notebook, its JSON."""
    new: str
    encoding: str
    """Turns either text into the file's bytes."""


@dataclass(frozen=True, slots=True)
class Resume:
    """How an app gets past one kind of gate."""

    title: str
    advice: str
    code: str = ""
    """Lines that run `agent`, or `workflow`, on `request`, and put each pause to a person."""


@dataclass(frozen=True, slots=True)
class Change:
    """One gate, which may clear several findings."""

    location: Location
    """Before the edit."""
    summary: str
    tools: tuple[str, ...]
    findings: tuple[Finding, ...]
    resume: Resume
    needs: tuple[str, ...] = ()
    """What this app must do besides."""
    shared_with: tuple[Agent, ...] = ()
    """The other agents that will now pause too."""


@dataclass(frozen=True, slots=True)
class Left:
    finding: Finding
    reason: str


@dataclass(frozen=True, slots=True)
class Proposal:
    edits: tuple[FileEdit, ...] = ()
    changes: tuple[Change, ...] = ()
    cleared: tuple[Finding, ...] = ()
    left: tuple[Left, ...] = ()
