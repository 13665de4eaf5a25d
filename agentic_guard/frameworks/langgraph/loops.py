"""A model with tools and a hand-written loop that runs them, outside any graph."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from agentic_guard.analysis.drafts import Draft, Hop, Profile
from agentic_guard.analysis.messages import model_prompts
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import fixes
from agentic_guard.frameworks.langgraph.runnables import Binding, Runnables
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.logic import possible
from agentic_guard.interpret.values import Call


def add_loops(scene: Scene, tools: Tools, runnables: Runnables, in_graphs: Collection[Call]) -> None:
    """Such an agent sits at its `bind_tools`."""
    requests: dict[Binding, list[Call]] = defaultdict(list)
    for call, bindings in runnables.bindings.items():
        for binding in bindings if call not in in_graphs and not call.entry.superseded else ():
            requests[binding].append(call)
    for binding, calls in requests.items():
        answers = [scene.model_calls[call].answer for call in calls]
        runs = [
            run
            for run in runnables.tool_runs
            if any(run.entry is call.entry for call in calls)
            and any(root.symbol in answers for each in run.arguments for root in scene.provenance.origins(each))
        ]
        if runs:
            scene.add(binding.call, "langgraph", None, partial(_describe, scene, tools, binding, calls, runs))


def _describe(
    scene: Scene, tools: Tools, binding: Binding, calls: list[Call], runs: list[Call], draft: Draft, profile: Profile
) -> None:
    for call in calls:
        model = scene.model_calls[call]
        profile.contexts.append(model.context)
        profile.prompts += model_prompts(scene.provenance, model)
        profile.hops.append(Hop(model.context, draft.context, call.site, "loop", "the model asks for tools"))
        profile.hops.append(Hop(draft.context, model.context, call.site, "loop", "the loop returns their results"))
    for tool in tools.resolve([binding.tools], binding.call.site, profile):
        own = [run for run in runs if any(each.name == tool.name for each in tools.invoked(run))]

        def happens(scenario: Naming, own: list[Call] = own) -> bool:
            return any(possible(run.conditions, scenario.decide) for run in own)

        gate = tool.gate or (scene.gates.asks(tool.name, happens) if own else None)
        profile.tools.append(replace(tool, gate=gate, fix=fixes.for_loop(tool)))
