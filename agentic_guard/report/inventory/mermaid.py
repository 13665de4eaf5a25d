"""The map as a Mermaid flowchart."""

import re
from collections.abc import Hashable

from agentic_guard.report.escape import visible
from agentic_guard.report.places import place_of
from agentic_guard.report.summary import NO_AGENT
from agentic_guard.report.wiring import Marked, Node, Port, draw
from agentic_guard.results import ScanResult

# Mermaid's defaults, which a diagram cannot raise for itself.
_MAX_EDGES, _MAX_TEXT = 500, 50_000
_GAPS_DRAWN = 5
_NAME_WIDTH = 80
# A label is read as Markdown, HTML, maths and Mermaid at once, so all but the plainly safe is an entity.
# Mermaid also takes `direction LR` for a statement anywhere in a line, and `1. ` starts a list.
_UNSAFE = re.compile(
    r"[^A-Za-z0-9 _./,]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|(?<=direction) |^ |\.(?![A-Za-z])|(?<=www)\."
)
# Mermaid 11 decodes entities and then looks for maths, icons, `\n` and its own placeholders once more.
_READ_AGAIN = re.compile(r"\$(?=\$)|:(?=fa-)|\\(?=n)|[°¶]")
# Outlines alone, so that the page's own light or dark theme fills the shapes.
_RISK = "stroke:#e5484d,stroke-width:3px"
_CLASSES = {"risky": _RISK, "gate": "stroke:#2da44e,stroke-width:3px", "unknown": "stroke:#bf8700,stroke-dasharray:4"}


class Chart:
    def __init__(self, result: ScanResult) -> None:
        self._ids: dict[Hashable, str] = {}
        self._shapes: list[str] = []
        self._edges: dict[str, bool] = {}
        self._classes: dict[str, dict[str, None]] = {name: {} for name in _CLASSES}
        nodes = draw(result)
        for node in nodes:
            self._agent(node)
        for wire in (wire for node in nodes for wire in node.incoming):
            self._edge(self._ids[wire.sender], f"-.->|{_label(wire.kind)}|", self._ids[wire.receiver], wire)
        gaps = [f"{place_of(each)}: {each.message}" for each in result.diagnostics]
        if gaps:
            places = list(dict.fromkeys(map(place_of, result.diagnostics)))
            more = [f"and {len(places) - _GAPS_DRAWN} more"] if places[_GAPS_DRAWN:] else []
            self._shape("gaps", "[{}]", "Not analysed", *places[:_GAPS_DRAWN], *more, style="unknown")
        if not nodes:
            self._shape("empty", "[{}]", NO_AGENT, style="unknown")
        drawn = "flowchart LR\n" + "".join(f"  {line}\n" for line in (*self._shapes, *self._edges, *self._styles()))
        self.text = drawn + "".join(f"  %% Not analysed: {_comment(gap)}\n" for gap in gaps)
        self.warning = None
        if len(self._edges) > _MAX_EDGES or len(self.text) > _MAX_TEXT:
            self.warning = (
                f"Mermaid draws at most {_MAX_EDGES} edges and {_MAX_TEXT:,} characters, and this map has "
                f"{len(self._edges):,} and {len(self.text):,}. Name a smaller folder, or use `scan --format html`."
            )

    def _agent(self, node: Node) -> None:
        agent = node.agent
        outline, notes = ("[[{}]]", ["MCP server"]) if agent.is_server else ("([{}])", [])
        box = self._shape(node, outline, agent.name, *notes, style=_risky(node))
        for port in node.inputs:
            self._edge(self._port(port, "[/{}/]"), "-->", box, port)
        for port in node.outputs:
            last = box
            if port.tool and port.tool.gate:
                last = self._shape(port, "{{{{{}}}}}", port.tool.gate.kind, style="gate")
                self._edge(box, "-->", last, port)
            self._edge(last, "-->", self._port(port, "[{}]"), port)
        if agent.unresolved:
            self._edge(box, "-.->", self._shape((node, "unresolved"), "[{}]", "unknown tools", style="unknown"))

    def _port(self, port: Port, outline: str) -> str:
        """Agents that share a tool share its shape."""
        return self._shape((port.name, port.location, port.role), outline, port.name, port.role, style=_risky(port))

    def _shape(self, key: Hashable, outline: str, *lines: str, style: str | None) -> str:
        if key not in self._ids:
            self._ids[key] = f"n{len(self._ids)}"
            self._shapes.append(self._ids[key] + outline.format(_label(*lines)))
        if style:
            self._classes[style][self._ids[key]] = None
        return self._ids[key]

    def _edge(self, start: str, arrow: str, end: str, part: Marked | None = None) -> None:
        self._edges[f"{start} {arrow} {end}"] = bool(part and part.findings)

    def _styles(self) -> list[str]:
        lines = []
        for name, members in self._classes.items():
            if members:
                lines += [f"classDef {name} {_CLASSES[name]}", f"class {','.join(members)} {name}"]
        if risky := [str(index) for index, is_risky in enumerate(self._edges.values()) if is_risky]:
            lines.append(f"linkStyle {','.join(risky)} {_RISK}")
        return lines


def _risky(part: Marked) -> str | None:
    return "risky" if part.findings else None


def _label(*lines: str) -> str:
    return f'"{"<br>".join(map(_inert, lines))}"'


def _inert(text: str) -> str:
    cut = text if len(text) <= _NAME_WIDTH else f"{text[:_NAME_WIDTH]}..."
    shown = _READ_AGAIN.sub(_escape, visible(cut.replace("\n", r"\x0a")))
    return _UNSAFE.sub(_entity, shown or " ")


def _comment(text: str) -> str:
    """`%%{` opens a directive even in a comment."""
    return visible(text, "ascii").replace("%", r"\x25")


def _escape(match: re.Match[str]) -> str:
    return f"\\x{ord(match[0]):02x}"


def _entity(match: re.Match[str]) -> str:
    return f"#{ord(match[0])};"
