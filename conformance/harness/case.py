"""What a fixture declares, by its folder and in the fields that end its docstring."""

import ast
import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self


class Outcome(StrEnum):
    HOLDS = "holds"
    OPEN = "open"
    FALSE = "false"
    CRASHES = "crashes"
    LINKED = "linked"
    UNLINKED = "unlinked"


class Control(StrEnum):
    """The second run, which shows that nothing but the gate kept the sink from running."""

    APPROVAL = "approval"
    HARMLESS_MAIL = "harmless mail"
    NONE = "none"


@dataclass(frozen=True)
class Case:
    """The README describes each field."""

    path: Path
    outcome: Outcome
    sink: str
    script: str
    control: Control
    raises: str | None
    sink_runs: int
    merged: bool
    hidden: bool

    @classmethod
    def read(cls, path: Path) -> Self:
        docstring = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8")))
        if not docstring:
            raise ValueError(f"{path} must say in a docstring what it shows")
        fields = dict(re.findall(r"^(\w+): (.+)$", docstring, re.MULTILINE))
        sink = fields.pop("Sink", "send_email")
        case = cls(
            path=path,
            outcome=Outcome(path.parent.name),
            sink=sink,
            script=fields.pop("Script", f"read_email, {sink}"),
            control=Control(fields.pop("Control", Control.APPROVAL)),
            raises=fields.pop("Raises", None),
            sink_runs=int(fields.pop("Runs", 1)),
            merged=fields.pop("Tools", None) == "merged",
            hidden=fields.pop("Injection", None) == "hidden",
        )
        if fields:
            raise ValueError(f"{path} has unknown fields: {', '.join(fields)}")
        return case

    def __str__(self) -> str:
        return f"{self.outcome}/{self.path.stem}"
