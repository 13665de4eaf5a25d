"""Hands each call to the part that knows it."""

from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.langgraph.classic import Classic
from agentic_guard.frameworks.langgraph.graphs import Graphs
from agentic_guard.frameworks.langgraph.loops import add_loops
from agentic_guard.frameworks.langgraph.prebuilt import Prebuilt
from agentic_guard.frameworks.langgraph.runnables import Runnables
from agentic_guard.frameworks.langgraph.runs import Runs
from agentic_guard.frameworks.langgraph.tools import Tools, forward
from agentic_guard.interpret.values import Call, Value


class LangGraph(Reader):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._runs = Runs(scene)
        self._tools = Tools(scene, self._runs)
        self._runnables = Runnables(scene, self._runs, self._tools)
        self._prebuilt = Prebuilt(scene, self._runs, self._tools)
        self._classic = Classic(scene, self._runs, self._tools, self._runnables)
        self._graphs = Graphs(scene, self._runs, self._tools, self._runnables)
        scene.trace.forward(forward)

    def see(self, call: Call) -> None:
        for part in (self._runs, self._prebuilt, self._classic, self._graphs, self._runnables):
            part.see(call)

    def tools(self, value: Value, profile: Profile) -> list[Held] | None:
        return self._tools.read(value, profile)

    def finish(self) -> None:
        add_loops(self.scene, self._tools, self._runnables, self._graphs.model_calls())
        self._runs.finish()

    def join(self, profiles: dict[Draft, Profile]) -> None:
        self._runs.join(profiles)
        self._prebuilt.join(profiles)
