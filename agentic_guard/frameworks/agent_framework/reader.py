"""Agents, their prompts and their runs."""

from collections import defaultdict

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Profile
from agentic_guard.analysis.messages import system_messages
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.agent_framework import gates
from agentic_guard.frameworks.agent_framework.tools import ALWAYS, RESUME, Tools, is_ours
from agentic_guard.frameworks.agent_framework.workflows import Workflows
from agentic_guard.frameworks.unmodelled import unread
from agentic_guard.interpret.values import UNNAMED, Call, Input, Instance, Slot, Value, join, named
from agentic_guard.ir import FalseGate, Step

_CONSTRUCTORS = ("Agent", "RawAgent", "ChatAgent", "create_harness_agent")
_REMOTE = ("FoundryAgent", "A2AAgent", "CopilotStudioAgent", "GitHubCopilotAgent")
_FROM_CLIENT = ("as_agent", "create_agent")
_DIRECT = ("get_response", "get_streaming_response")
_PROMPTS = ("instructions", "agent_instructions", "harness_instructions")
_LOADERS = tuple(f"create_{kind}_from_yaml{end}" for kind in ("agent", "workflow") for end in ("", "_path"))
_PROVIDERS = ("context_providers", "context_provider", "skills_provider")
_PROVIDER_HOOKS = ("after_run", "invoked", "before_run", "invoking")


class AgentFramework(Reader):
    framework = "agent-framework"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._tools = Tools(scene, self._agents)
        self._workflows = Workflows(scene, self._agents)
        self._workflow_runs: dict[Call, list[Call]] = defaultdict(list)
        self._grants: list[Call] = []
        self._pauses: list[Call] = []

    def _agents(self, value: Value | None) -> list[Draft]:
        """A workflow that is used as an agent is all the agents in it."""
        builder = self._workflows.builder(value)
        nodes = self._workflows.nodes[builder].values() if builder else ()
        return self.agents(value) or [draft for node in nodes for draft in node.agents]

    def see(self, call: Call) -> None:
        if call.leaf in ("to_function_approval_response", "create_response"):
            self._grants.append(call)
        self._workflows.share(call)
        # A client that the code does not show still makes an agent.
        looks_so = "instructions" in call.kwargs or (call.leaf == "as_agent" and "tools" in call.kwargs)
        from_client = call.leaf in _FROM_CLIENT and (is_ours(call) or (looks_so and "model" not in call.kwargs))
        builder = self._workflows.builder(call) if is_ours(call) else None
        is_maker = shapes.is_constructor(call, *_CONSTRUCTORS, *_REMOTE) or call.name.endswith("Provider.get_agent")
        if (from_client and not builder) or (is_ours(call) and is_maker):
            self.add(call, shapes.text_of(call, "name"), self._describe)
        elif is_ours(call) and call.leaf in _LOADERS:
            self.add(call, None, unread)
        elif not is_ours(call) and not self.agents(call.receiver if call.leaf.startswith("run") else None):
            return
        elif call.leaf in ("run", "run_stream"):
            for draft in self.agents(call.receiver):
                self.scene.ran(call, draft)
            if builder:
                self._workflow_runs[builder].append(call)
        elif call.leaf in _DIRECT and (call.argument("tools") or shapes.field(call.argument("options"), "tools")):
            # A client runs the tools that it is given, as an agent does.
            self.scene.ran(call, self.add(call, None, self._describe))
        elif call.leaf in _DIRECT:
            self.scene.model_call(call, *call.arguments)
        elif call.leaf == "with_request_info":
            self._pauses.append(call)
        self._workflows.see(call)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        scene, call = self.scene, draft.call
        holders = [call, *draft.runs]
        options = join(each.argument("default_options", "options") for each in holders)
        given = [*(each.kwargs.get("tools") for each in holders), *shapes.field(options, "tools")]
        profile.tools += self._tools.resolve([*given, call.kwargs.get("shell_executor")], call.place("tools"), profile)
        toolbox.note_spread(call, "tools", profile)
        if call.leaf in (*_REMOTE, "get_agent"):
            profile.unresolved.append(Step(call.site.location, f"those that the service behind `{call.leaf}` adds"))
        if call.leaf == "create_harness_agent":
            profile.tools += self._tools.harness(call, profile)
        providers = [
            item.value for item in shapes.flatten(*(e for key in _PROVIDERS for e in shapes.setting(call, key)))
        ]
        for provider in providers:
            self._provider(draft, provider, profile)
        for tool in profile.tools:
            tool.fix = tool.fix or f'Put `@tool(approval_mode="{ALWAYS}")` on `{tool.name}`. {RESUME}'
            if tool.delegate:
                down, up = draft.exchange(tool.delegate, tool.site, "agent as tool")
                profile.hops += [up] if tool.gate else [down, up]
        for item in shapes.flatten(*(each.kwargs.get("middleware") for each in holders)):
            gates.apply_middleware(scene, item.value, profile)
        gates.apply_rules(scene, call, profile)
        for config in shapes.built(join(providers), "SecureAgentConfig"):
            gates.apply_security(config, profile)
        self._prompts(draft, options, profile)

    def _prompts(self, draft: Draft, options: Value, profile: Profile) -> None:
        call = draft.call
        for key in _PROMPTS:
            keys = (key, 1) if key == "instructions" and call.leaf.endswith("Agent") else (key,)
            for text in shapes.setting(call, *keys):
                profile.prompt(draft.context, text, call.place(*keys))
        for text in shapes.field(options, "instructions"):
            profile.prompt(draft.context, text, getattr(options, "site", None) or call.site)
        for run in draft.runs:
            given = join([run.argument(0, "messages")])
            profile.feeds.append(Feed(draft.context, given, run.site))
            profile.prompts += system_messages(self.scene.provenance, given, run.site)

    def _provider(self, draft: Draft, provider: Value, profile: Profile) -> None:
        """A provider adds tools and text that the constructor does not show."""
        if type(provider) is not Instance:
            profile.tools += self._tools.provided(provider, draft.call.place(*_PROVIDERS), profile)
            return
        said = Input(UNNAMED, "model", draft.name, draft.call.site, owner=draft.context)
        known: dict[str, Value] = {"state": named({}), "context": Slot(UNNAMED, [said])}
        # Twice, since what one turn stores is read by the next.
        for turn, name in enumerate(_PROVIDER_HOOKS * 2):
            hook = self.scene.trace.attribute(provider, name)
            if hook is None:
                continue
            kwargs = {each.name: known.get(each.name, said) for each in self.scene.trace.parameters(hook)}
            for call in self.scene.once((draft, turn), hook, list, draft.call.time, kwargs).calls:
                if call.leaf == "extend_instructions" or (call.leaf == "Context" and "instructions" in call.kwargs):
                    profile.prompt(draft.context, join([call.argument("instructions", 1)]), call.site)
                elif call.leaf == "extend_messages":
                    profile.feeds.append(Feed(draft.context, join(call.args[1:]), call.site))
                    profile.prompts += system_messages(self.scene.provenance, join(call.args[1:]), call.site)
                elif call.leaf == "extend_tools":
                    profile.tools += self._tools.resolve(call.args[1:], call.site, profile)

    def join(self, profiles: dict[Draft, Profile]) -> None:
        remedy = f'Put `approval_mode="{ALWAYS}"` on the tool itself.'
        runs = {draft: list(draft.runs) for draft in self.drafts}
        for builder, nodes in self._workflows.nodes.items():
            for node in nodes.values():
                for draft in node.agents:
                    profiles[draft].feeds.append(Feed(draft.context, node.inbox, node.site))
                    runs[draft] += self._workflow_runs[builder]
                    profiles[draft].unresolved += self._workflows.gaps[builder] * (not builder.entry.superseded)
        for draft, own in runs.items():
            profiles[draft].unattended = gates.unattended(self.scene, own, self._grants)
            self.scene.note_entries(draft, profiles, remedy)
        for pause in self._pauses:
            listed = shapes.flatten(pause.kwargs.get("agents"))
            for draft in [each for item in listed for each in self.agents(item.value)] or self._agents(pause):
                problem = f"`with_request_info` asks after `{draft.name}` has finished, and its tools have run."
                profiles[draft].false_gates.append(FalseGate(pause.leaf, pause.site.location, problem, remedy))
