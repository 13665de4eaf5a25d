"""Arguments and options that several commands take. Each is the keyword of its name in `settings.loading.load`.

Levels and rule ids arrive as text, so that a flag and a config key are checked alike.
"""

import os
from pathlib import Path
from typing import Annotated

import typer

_MOST_PROCESSES = 8
"""Beyond this the steps before and after the pool take most of the time, and more only cost memory."""

Paths = Annotated[list[Path] | None, typer.Argument(metavar="PATH", help="Files and folders to scan.  [default: .]")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report here, not to stdout.")
]
Config = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Use this config file, and look for no other.")
]
NoConfig = Annotated[
    bool,
    typer.Option("--no-config", help="For code that you do not trust: disregard its config, comments and .gitignore."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="PATTERN", help="Skip what this .gitignore pattern matches. Repeatable."),
]
Select = Annotated[
    list[str] | None, typer.Option("--select", metavar="RULES", help="Check only these rules, such as IG001,IG003.")
]
Ignore = Annotated[list[str] | None, typer.Option("--ignore", metavar="RULES", help="Do not check these rules.")]
FailOn = Annotated[
    str | None,
    typer.Option(
        "--fail-on",
        metavar="LEVEL",
        help="Exit 1 on a finding of this severity or worse: critical, high, medium, low, info or none.  "
        "[default: high]",
    ),
]
MinSeverity = Annotated[
    str | None,
    typer.Option("--min-severity", metavar="LEVEL", help="Hide findings under this severity, unless they fail."),
]
MinConfidence = Annotated[
    str | None,
    typer.Option("--min-confidence", metavar="LEVEL", help="Drop findings under this confidence: low, medium or high."),
]
Taxonomy = Annotated[
    list[Path] | None,
    typer.Option("--taxonomy", metavar="FILE", help="Your own taxonomy, over the built-in one. Repeatable."),
]
Baseline = Annotated[
    Path | None, typer.Option("--baseline", metavar="FILE", help="Report only what this baseline does not hold.")
]
IncludeTests = Annotated[bool, typer.Option(help="Scan test folders and test files too.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="The most processes to use.  [default: one for each core, up to 8]"
    ),
]


def processes(jobs: int | None) -> int:
    return jobs or min(os.cpu_count() or 1, _MOST_PROCESSES)
