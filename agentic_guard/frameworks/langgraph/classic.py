"""LangChain's older agents: a planner, and the `AgentExecutor` that runs its tools."""

from collections import defaultdict

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Profile
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals, fixes, templates
from agentic_guard.frameworks.langgraph.runnables import Runnables
from agentic_guard.frameworks.langgraph.runs import Runs
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.values import Call, Value
from agentic_guard.ir import FalseGate

_PLANNERS = (
    "create_tool_calling_agent",
    "create_openai_tools_agent",
    "create_openai_functions_agent",
    "create_structured_chat_agent",
    "create_json_chat_agent",
    "create_xml_agent",
    "create_react_agent",
    "create_self_ask_with_search_agent",
)


class Classic:
    def __init__(self, scene: Scene, runs: Runs, tools: Tools, runnables: Runnables) -> None:
        self._scene = scene
        self._runs = runs
        self._tools = tools
        self._runnables = runnables
        self._executors: dict[Draft, list[Call]] = defaultdict(list)

    def see(self, call: Call) -> None:
        if not call.package.startswith("langchain") or type(call.callee) is Call:
            return
        if call.leaf in ("AgentExecutor", "from_agent_and_tools"):
            # An executor whose planner is a pipeline of the project's own is the agent itself.
            for draft in self._runs.agents(call.argument(0, "agent")) or [self._runs.add(call, None, self._describe)]:
                self._runs.alias(call, draft)
                self._executors[draft].append(call)
        elif call.leaf in (*_PLANNERS, "initialize_agent") or self._has_toolkit(call):
            self._runs.add(call, None, self._describe)

    def _has_toolkit(self, call: Call) -> bool:
        return call.leaf.endswith("_agent") and self._scene.taxonomy.library(call.name) is not None

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call, scene, executors = draft.call, self._scene, self._executors[draft]
        if self._has_toolkit(call):
            profile.tools += toolbox.from_library(scene.taxonomy, call) or []
        for holder in executors or [call]:
            position = () if self._has_toolkit(holder) else (0 if holder.leaf == "initialize_agent" else 1,)
            keys = ("tools", "extra_tools", *position)
            profile.tools += self._tools.resolve([holder.argument(*keys)], holder.place(*keys), profile)
            for tool in profile.tools:
                if gate := approvals.callback_gate(scene, tool, shapes.setting(holder, "callbacks")):
                    problem = f"The executor does not pass its callbacks to `{tool.name}`, so nobody is asked."
                    remedy = fixes.for_executor(tool)
                    profile.false_gates.append(FalseGate("callbacks", gate.location, problem, remedy, (tool.name,)))
        approvals.apply_run_callbacks(scene, draft.runs, profile)
        for tool in profile.tools:
            tool.fix = fixes.for_executor(tool)
            profile.hops += draft.exchange(tool.delegate, tool.site, "agent as tool") if tool.delegate else []
        profile.feeds += [Feed(draft.context, value, site) for value, site in self._runs.uses[draft].inputs.items()]
        for template in self._runnables.templates(call.argument("prompt", 2, "agent", 0)):
            messages = templates.render(template, draft.given)
            profile.feeds.append(Feed(draft.context, messages, call.site))
            profile.prompts += system_messages(scene.provenance, messages, call.site)
        for prompt in self._prefixes(call):
            profile.prompt(draft.context, prompt, call.site)

    @staticmethod
    def _prefixes(call: Call) -> list[Value]:
        """A prefix is a system message for the chat agents, and part of the one human message for the others."""
        kind = call.argument("agent", "agent_type")
        name = (getattr(kind, "name", None) or spell(kind)).lower()
        chat = any(word in name for word in ("chat", "openai", "tool"))
        return shapes.field(call.kwargs.get("agent_kwargs") or call, "system_message", *["prefix"] * chat)
