"""The report for a security review: one offline page, with the map beside the findings."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from agentic_guard.ir import Location, Severity
from agentic_guard.report import traits
from agentic_guard.report.escape import visible
from agentic_guard.report.groups import worst_first
from agentic_guard.report.places import place_of
from agentic_guard.report.summary import NO_AGENT, closing_line, counted
from agentic_guard.report.wiring import Node, draw, linked_groups
from agentic_guard.results import Finding, ScanResult
from agentic_guard.rules.catalog import RULES

_FOLDER = Path(__file__).parent
_CODE_BEFORE, _CODE_WIDTH = 80, 240
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[_.])(?=[A-Za-z])")


def render(result: ScanResult) -> str:
    findings = worst_first(result.findings)
    numbers = {id(finding): number for number, finding in enumerate(findings)}

    def numbered(some: Iterable[Finding]) -> list[int]:
        return [numbers[id(finding)] for finding in some]

    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "numbered": numbered,
        "words": _WORD_START.split,
        "counted": counted,
        "excerpt": _excerpt,
        "csp_hash": _csp_hash,
        "place_of": place_of,
    }
    environment.globals |= {"traits": traits, "RULES": RULES, "NO_AGENT": NO_AGENT}
    tally = Counter(finding.severity for finding in findings)
    groups = [sorted(group, key=_urgency) for group in linked_groups(draw(result))]
    groups.sort(key=lambda group: _urgency(group[0]))
    page = environment.get_template("page.html").render(
        result=result,
        closing_line=closing_line(result),
        findings=findings,
        severities=[(level, tally[level]) for level in reversed(Severity) if level in tally],
        rules=sorted(Counter(finding.rule_id for finding in findings).items()),
        busy_groups=[group for group in groups if _is_busy(group)],
        idle_groups=[group for group in groups if not _is_busy(group)],
        style=_asset("page.css") + _asset("map.css"),
        script=_asset("page.js"),
    )
    # ASCII fits any stream, whatever encoding a shell's redirection gives it.
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")


def _shown(value: object) -> object:
    """Runs on every value before Jinja escapes it, so that no template can forget to."""
    return value if isinstance(value, Markup) else visible(str(value))


def _urgency(node: Node) -> int:
    """An agent that only passes risky text on counts as much as the one that acts on it."""
    return -max(part.rank for part in (node, *node.outgoing))


def _is_busy(group: list[Node]) -> bool:
    return any(node.findings or node.inputs or node.outputs or node.agent.unresolved for node in group)


def _excerpt(location: Location) -> tuple[str, str, str]:
    """The line of code before, at and after the place, cut to fit around it."""
    line = location.code.replace("\t", " ").rstrip()
    first = max(location.column - _CODE_BEFORE, 0)
    last = first + _CODE_WIDTH
    end = min(location.end_column or len(line), last)
    before = ("..." if line[:first].strip() else "") + line[first : location.column].lstrip()
    return before, line[location.column : end], line[end:last] + ("..." if line[last:] else "")


def _asset(name: str) -> Markup:
    return Markup((_FOLDER / name).read_text(encoding="ascii"))


def _csp_hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
