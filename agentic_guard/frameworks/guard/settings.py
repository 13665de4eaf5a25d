"""What one `Guard(...)` is set up to do."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.scene import Scene
from agentic_guard.errors import UsageError
from agentic_guard.interpret.spelling import HOLE, literal, spell
from agentic_guard.interpret.values import Call, Map, Value
from agentic_guard.ir import Mitigation
from agentic_guard.taxonomy import Taxonomy, load
from agentic_guard.taxonomy.roles import Role, role

_MITIGATIONS: dict[str, Literal["input screen", "output screen", "call limit"]] = {
    "screens": "input screen",
    "scout": "input screen",
    "auditor": "output screen",
    "budget": "call limit",
}
_CHECKING = ("wrap_tool_call", "awrap_tool_call", "run", "run_sync", "run_streamed", "invoke", "ainvoke")
_built_in = cache(load)


def ours(value: Value | None, name: str) -> list[Call]:
    """The calls of the guard's class that a value is; none if it can also be something else."""
    found = [[call for call in shapes.built(each, name) if _is_ours(call)] for each in shapes.narrow(value)]
    return [calls[0] for calls in found] if all(found) else []


def _is_ours(call: Call) -> bool:
    """A subclass that replaces one of the checking methods need not check anything."""
    return call.package == "agentic_guard" and not (call.owner and any(map(call.owner.cls.find, _CHECKING)))


class Settings:
    def __init__(self, scene: Scene, call: Call) -> None:
        self._scene = scene
        self.call = call
        self.approver = call.argument(0, "approve")

    @cached_property
    def taxonomy(self) -> Taxonomy | None:
        """The guard's own, which need not be the scan's. None if the code does not show it."""
        paths = []
        for item in shapes.flatten(self.call.kwargs.get("taxonomy")):
            name = spell(item.value).rpartition(HOLE)[2].lstrip("/")
            paths.append(self._scene.trace.project.find(self.call.site.unit.path, name) if name else None)
        if self.call.spread or None in paths:
            return None
        try:
            return load(list(filter(None, paths))) if paths else _built_in()
        except UsageError:
            return None

    def role(self, tool: Held) -> Role:
        """What the guard takes the tool for. Where the code does not show that, it is sure of nothing."""
        found = role(self.taxonomy, tool.name, tool.description) if self.taxonomy else Role()
        given = self.call.kwargs.get("trusted")
        trusted = shapes.names(given) if shapes.is_given(given) else []
        return found._replace(source=False) if trusted is None or tool.name in trusted else found

    def forbids(self, tool: Held) -> bool:
        listed = [_names(policy.argument(0, "tools")) for policy in self._policies]
        return bool(listed) and all(names is not None and tool.name not in names for names in listed)

    def always_asks(self, tool: Held) -> bool:
        lists = [shapes.flatten(policy.kwargs.get("writes")) for policy in self._policies]
        return bool(lists) and all(
            any(literal(item.value) == tool.name and not item.conditions for item in items) for items in lists
        )

    @property
    def leaves_it_to_a_model(self) -> bool:
        """Whether an Auditor's pass is enough for a sink to run."""
        given = self.call.kwargs.get("auditor")
        if not shapes.is_given(given):
            return False
        auditors = ours(given, "Auditor")
        may_lack_approver = self.approver is None or not all(map(shapes.is_given, shapes.narrow(self.approver)))
        return may_lack_approver or not auditors or any(map(_may_decide, auditors))

    def mitigations(self) -> Iterator[Mitigation]:
        for key, kind in _MITIGATIONS.items():
            if shapes.is_given(self.call.kwargs.get(key)):
                yield Mitigation(kind, f"`{key.title()}`", self.call.place(key).location)

    @property
    def _policies(self) -> list[Call]:
        return ours(self.call.kwargs.get("policy"), "Policy")


def _may_decide(auditor: Call) -> bool:
    decides = auditor.kwargs.get("decides")
    return bool(auditor.spread) or not (decides is None or shapes.is_constant(decides, False))


def _names(listed: Value | None) -> list[str] | None:
    tables = [each for each in shapes.narrow(listed) if type(each) is Map]
    if any(each.spread for each in tables):
        return None
    return shapes.names(*(key for key, _ in shapes.mapping(listed))) if tables else shapes.names(listed)
