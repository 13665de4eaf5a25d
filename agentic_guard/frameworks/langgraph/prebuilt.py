"""The factories that build a whole agent: `create_agent`, `create_react_agent`, supervisors and swarms."""

from collections import defaultdict
from itertools import permutations

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Profile
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals, fixes, templates
from agentic_guard.frameworks.langgraph.breakpoints import Breakpoints, Stops
from agentic_guard.frameworks.langgraph.deep import Deep
from agentic_guard.frameworks.langgraph.middleware import Middleware
from agentic_guard.frameworks.langgraph.runs import Runs, is_ours
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Site, Slot, Value, named
from agentic_guard.ir import FalseGate

_MODEL_NODES = {
    "create_agent": "model",
    "create_deep_agent": "model",
    "async_create_deep_agent": "model",
    "create_react_agent": "agent",
    "create_tool_calling_executor": "agent",
    "create_supervisor": "agent",
}
_PROMPTS = ("system_prompt", "prompt", "state_modifier", "messages_modifier", "instructions")
_UNKNOWN_OPTIONS = {"create_react_agent": "middleware", "create_agent": "interrupt_on"}


class Prebuilt:
    def __init__(self, scene: Scene, runs: Runs, tools: Tools) -> None:
        self._scene = scene
        self._runs = runs
        self._tools = tools
        self._deep = Deep(scene, runs, tools)
        self._strays: dict[Draft, list[tuple[str, Site]]] = defaultdict(list)

    def see(self, call: Call) -> None:
        if not is_ours(call) or not shapes.is_constructor(call, *_MODEL_NODES, "create_swarm"):
            return
        if call.leaf == "create_react_agent" and call.package != "langgraph":
            return  # LangChain's older function of the same name.
        describe = self._swarm if call.leaf == "create_swarm" else self._describe
        draft = self._runs.add(call, shapes.text_of(call, "name", "supervisor_name"), describe)
        draft.output.values[:] = [named(dict.fromkeys(["messages", "structured_response", "files"], draft.answer))]
        if call.leaf not in ("create_swarm", "create_supervisor"):
            self._runs.uses[draft].builds.append(call)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call, scene = draft.call, self._scene
        keys = ("tools",) if call.leaf == "create_supervisor" else ("tools", 1)
        own = self._tools.resolve([call.argument(*keys)], call.place(*keys), profile)
        toolbox.note_spread(call, "tools", profile)
        given = call.kwargs.get("middleware")
        if (option := _UNKNOWN_OPTIONS.get(call.leaf)) in call.kwargs and option:
            problem = f"`{call.leaf}` has no `{option}` option, and raises `TypeError`."
            remedy = "Use `create_agent(middleware=[HumanInTheLoopMiddleware(interrupt_on=...)])`."
            profile.false_gates.append(FalseGate(option, call.place(option).location, problem, remedy, crashes=True))
            given = None if option == "middleware" else given
        middleware = Middleware(scene, self._runs, draft, draft.context, given, profile)
        if "deep" in call.leaf:
            self._deep.describe(draft, own, middleware, profile)
        else:
            profile.tools += own + middleware.tools(self._tools)
            middleware.apply(profile.tools)
        self._strays[draft] = middleware.strays
        approvals.apply_hook(scene, call.kwargs.get("post_model_hook"), profile.tools, profile)
        approvals.apply_run_callbacks(scene, draft.runs, profile)
        for tool in profile.tools:
            tool.fix = tool.fix or fixes.for_factory(call.leaf, tool)
            profile.hops += draft.exchange(tool.delegate, tool.site, "agent as tool") if tool.delegate else []
        self._breakpoints(draft, profile)
        self._prompts(draft, profile)
        for worker in self._workers(draft):
            profile.hops += draft.exchange(worker, call.site, "supervisor")

    def _workers(self, draft: Draft) -> list[Draft]:
        if draft.call.leaf not in ("create_supervisor", "create_swarm"):
            return []
        listed = shapes.flatten(draft.call.argument(0, "agents"))
        return [worker for item in listed for worker in self._runs.agents(item.value)]

    def _swarm(self, draft: Draft, profile: Profile) -> None:
        profile.is_agent = False
        workers = self._workers(draft)
        for worker in workers:
            self._runs.give(worker, draft.given, draft.call.site)
            shapes.fill(draft.output, worker.output)
        for one, other in permutations(workers, 2):
            profile.hops.append(one.hop_to(other, draft.call.site, "swarm", "shares its history with"))

    def _breakpoints(self, draft: Draft, profile: Profile) -> None:
        model = _MODEL_NODES[draft.call.leaf]
        hooks = [name for name in ("pre_model_hook", "post_model_hook") if name in draft.call.kwargs]
        nodes = () if draft.call.leaf == "create_supervisor" else (model, "tools", *hooks)
        breakpoints = Breakpoints(self._runs.uses[draft].builds, draft.runs, nodes, profile)

        def holds(stops: Stops) -> bool:
            return bool(stops.before & {"tools", "post_model_hook"} or stops.after & {model, "post_model_hook"})

        for tool in filter(self._scene.is_sink, profile.tools if nodes else ()):
            breakpoints.apply(tool, holds, [model], ["tools"])
        profile.unattended = self._runs.unattended(draft, static=bool(breakpoints))

    def _prompts(self, draft: Draft, profile: Profile) -> None:
        call, provenance = draft.call, self._scene.provenance
        for value, site in self._runs.uses[draft].inputs.items():
            messages = shapes.at(value, "messages")
            profile.feeds.append(Feed(draft.context, messages, site))
            profile.prompts += system_messages(provenance, messages, site)
        for key in _PROMPTS:
            for prompt in shapes.narrow(call.kwargs.get(key)):
                # A callable's or a template's result is the whole input, and only its system messages count.
                if (messages_made := self._messages(draft, prompt)) is not None:
                    profile.feeds.append(Feed(draft.context, messages_made, call.place(key)))
                    profile.prompts += system_messages(provenance, messages_made, call.place(key))
                elif shapes.is_given(prompt):
                    profile.prompt(draft.context, prompt, call.place(key))

    def _messages(self, draft: Draft, prompt: Value) -> Value | None:
        if type(prompt) is Call and templates.is_template(prompt) and prompt.leaf != "format":
            return templates.render(prompt, draft.given)
        if not function_of(prompt):
            return None
        others = [self._runs.injected(draft, each) for each in self._scene.trace.parameters(prompt)[1:]]
        state = named({}, spread=[Slot(UNNAMED, [draft.given])])
        return self._scene.once(draft, prompt, lambda: [state, *others], draft.call.time).result

    def join(self, profiles: dict[Draft, Profile]) -> None:
        """An approval map does not cover the tools of the agents that this one runs."""
        for draft, strays in self._strays.items():
            for inner in self._scene.delegates(profiles[draft]) if strays else ():
                for name, site in strays:
                    problem = f"`{name}` is a tool of `{inner.name}`, which this agent's `interrupt_on` does not cover."
                    remedy = f"Give `{inner.name}` its own approval middleware."
                    profiles[inner].false_gates.append(
                        FalseGate("interrupt_on", site.location, problem, remedy, (name,))
                    )
