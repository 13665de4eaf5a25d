"""Which guards stand around each tool."""

from dataclasses import dataclass
from functools import cache, partial

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.guard.settings import Settings, ours
from agentic_guard.frameworks.openai_agents.approvals import is_hosted
from agentic_guard.interpret.values import Call, Value
from agentic_guard.ir import Context
from agentic_guard.taxonomy.schema import LibraryRow, listed

_HOSTED = frozenset(["WebSearchTool", "FileSearchTool", "CodeInterpreterTool", "HostedMCPTool", "ComputerTool"])


@dataclass(frozen=True, slots=True)
class Wiring:
    guards: tuple[Settings, ...]
    """It is one of these, whichever way the code goes."""
    sees_model: bool
    """It knows which of the messages in a history its own model wrote."""


class Wirings:
    def __init__(self, scene: Scene, profiles: dict[Draft, Profile]) -> None:
        self._scene = scene
        self._settings = cache(partial(Settings, scene))
        self.tools: dict[Held, Wiring] = {}
        self.contexts: dict[Context, Wiring] = {}
        for draft, profile in profiles.items():
            runners = [ours(run.receiver, "GuardedRunner") for run in profile.started_by]
            shared = self._wiring([each for found in runners for each in found], 0) if all(runners) else None
            if shared:
                self.contexts[draft.context] = shared
            for tool in profile.tools:
                if wiring := shared or self._around(draft, tool):
                    self.tools[tool] = wiring
                    # A node's run lives in the graph's state, which all of its models share.
                    others = () if wiring.sees_model else profile.contexts
                    self.contexts.update(dict.fromkeys((tool.context or draft.context, *others), wiring))

    def _around(self, draft: Draft, tool: Held) -> Wiring | None:
        if nodes := ours(tool.around, "GuardedToolNode"):
            # Another node may run the same tool, or take this one's place.
            is_alone = tool.placement is None or len(tool.placement.nodes) < 2
            is_sure = all(each in draft.call.conditions for node in nodes for each in node.conditions)
            return self._wiring(nodes, 1) if is_alone and is_sure else None
        lists = [
            [
                call
                for item in shapes.flatten(each)
                if not item.conditions
                for call in ours(item.value, "GuardMiddleware")
            ]
            for each in shapes.narrow(tool.around)
        ]
        return self._wiring([each for found in lists for each in found], 0) if all(lists) else None

    def _wiring(self, adapters: list[Call], position: int) -> Wiring | None:
        guards = [ours(each.argument(position, "guard"), "Guard") for each in adapters]
        if not guards or not all(guards):
            return None
        settings = tuple(dict.fromkeys(self._settings(call) for found in guards for call in found))
        return Wiring(settings, sees_model=adapters[0].leaf != "GuardedToolNode")


def is_beyond_reach(draft: Draft, tool: Held) -> bool:
    """Whether a provider runs the tool, or the SDK does where the guard cannot step in."""
    made: Value | None = tool.definition
    if draft.framework == "langgraph":
        patterns = listed(tool.row.call) if isinstance(tool.row, LibraryRow) and made is None else ()
        return any(each.startswith("provider.") for each in patterns)
    if type(made) is Call:
        return made.leaf in _HOSTED or is_hosted(made)
    return draft.call.leaf == "SandboxAgent"
