"""`agentic-guard explain`."""

from typing import Annotated

import typer

from agentic_guard.cli.exits import one_line_errors
from agentic_guard.cli.output import open_report
from agentic_guard.errors import UsageError


def explain(rule: Annotated[str, typer.Argument(metavar="RULE", help="A rule's id, such as IG001.")]) -> None:
    """Print a rule's page: what it reports, why, and how to fix it."""
    with one_line_errors(), open_report(None) as stream:
        page = _page(rule)
        if stream.isatty():
            from agentic_guard.cli.markdown import render

            render(page, stream)
        else:
            stream.write(page)


def _page(name: str) -> str:
    from agentic_guard.rules.catalog import RULES

    for rule in RULES.values():
        # Code scanning shows a rule's id with the severity after it.
        if name.strip().upper() in (rule.id, *(f"{rule.id}-{each.upper()}" for each in rule.severities)):
            return rule.page()
    known = ", ".join(f"{rule.id} ({rule.name})" for rule in RULES.values())
    raise UsageError(f"unknown rule `{name}`; the rules are {known}")
