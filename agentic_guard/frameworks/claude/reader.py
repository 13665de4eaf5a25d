"""An agent sits at `query` or `ClaudeSDKClient`, with its sub-agents folded in."""

from collections import defaultdict
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.claude.permissions import Options, names
from agentic_guard.interpret.spelling import HOLE, literal, spell
from agentic_guard.interpret.values import NONE, Call, Map, Value, join
from agentic_guard.ir import Severity, Step

_PACKAGES = ("claude_agent_sdk", "claude_code_sdk")
_READS_UNASKED = ("Read", "Grep")
_ON_REQUEST = ("Grep", "Glob", "PowerShell", "MultiEdit", "Task", "TodoWrite", "ToolSearch")
"""Listed only where the options name them."""
_RESULTS = ("receive_response", "receive_messages")


class Claude(Reader):
    framework = "claude-agent-sdk"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._modes: dict[Draft, list[Value]] = defaultdict(list)

    def see(self, call: Call) -> None:
        is_wrapped = call.package.startswith("agent_framework") and "ClaudeAgent" in call.name
        if call.package not in _PACKAGES and not is_wrapped:
            return
        drafts = self.agents(call.receiver)
        if not drafts and shapes.is_constructor(call, "query", "ClaudeSDKClient", "ClaudeAgent"):
            draft = self.add(call, shapes.text_of(call, "name"), self._describe)
            if call.leaf == "query":
                self.scene.ran(call, draft)
        for draft in drafts:
            if call.leaf in ("query", "connect", "run", *_RESULTS):
                self.scene.ran(call, draft)
            elif call.leaf == "set_permission_mode":
                self._modes[draft] += call.arguments

    def _describe(self, draft: Draft, profile: Profile) -> None:
        call = draft.call
        given = call.argument("options", "default_options", 1 if call.leaf != "ClaudeSDKClient" else 0) or NONE
        options = Options(self.scene, given, call.site, self._modes[draft])
        self._note_gaps(options, profile)
        removed = [rule for rule in options.strings("disallowed_tools") if "(" not in rule]
        for tool in (*self._built_in(options, call), *self._served(options, profile)):
            if not any(names(rule, tool.name) for rule in removed):
                profile.tools.append(self._judged(tool, options, profile))
        prompts = [*options.get("system_prompt"), *options.get("append_system_prompt")]
        prompts += shapes.setting(call, "instructions", 0) if call.leaf == "ClaudeAgent" else []
        prompts += [
            each for _, spec in shapes.mapping(join(options.get("agents"))) for each in shapes.field(spec, "prompt")
        ]
        made = next(shapes.calls_in(given), call)
        for prompt in (each for value in prompts for each in shapes.narrow(value)):
            text = join(shapes.field(prompt, "append", "prompt")) if type(prompt) is Map else prompt
            profile.prompt(draft.context, text, made.place("system_prompt"))
        for run in draft.runs:
            profile.feeds.append(Feed(draft.context, join([run.argument("prompt", 0)]), run.site))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        """A query that continues a conversation has the history of any other."""
        for draft in self.drafts:
            given = draft.call.argument("options", 0)
            if self.scene.gates.is_on(join(shapes.field(given, "continue_conversation"))) or any(
                map(shapes.is_given, shapes.field(given, "resume"))
            ):
                others = (each for each in self.drafts if each.call.entry is draft.call.entry)
                profiles[draft].hops += [
                    e.hop_to(draft, draft.call.site, "session", "leaves its history to") for e in others
                ]

    @staticmethod
    def _note_gaps(options: Options, profile: Profile) -> None:
        for each in shapes.narrow(options.given):
            if shapes.is_given(each) and not (
                type(each) is Map or (type(each) is Call and each.leaf.endswith("Options"))
            ):
                profile.unresolved.append(Step(options.site.location, f"its options, from {shapes.describe(each)}"))
        if HOLE in options.strings("allowed_tools"):
            profile.unresolved.append(Step(options.site.location, "an entry of `allowed_tools`, which may grant any"))

    def _built_in(self, options: Options, call: Call) -> list[Held]:
        row = self.scene.taxonomy.library("claude_agent_sdk.tools")
        tools = toolbox.from_row(row, call.site, "Claude Code") if row else []
        own = [each for each in shapes.setting(call, "tools") if call.leaf == "ClaudeAgent"]
        listed = [item.value for item in shapes.flatten(*options.get("tools"), *own)]
        chosen = [name for each in listed if (name := literal(each))]
        named = [*chosen, *(rule.partition("(")[0] for rule in options.grants)]
        if any(map(shapes.is_given, [*options.get("tools"), *own])) and not any(type(each) is Map for each in listed):
            tools = [tool for tool in tools if tool.name in chosen]
        sandboxed = self.scene.gates.is_on(join(shapes.field(join(options.get("sandbox")), "enabled")))
        for tool in tools:
            tool.ceiling = Severity.MEDIUM if sandboxed else tool.ceiling
        functions = list(filter(None, map(toolbox.from_function, listed)))
        return [tool for tool in tools if tool.name in named or tool.name not in _ON_REQUEST] + functions

    def _served(self, options: Options, profile: Profile) -> list[Held]:
        found: list[Held] = []
        configs = [self.scene.trace.config(spell(each), options.site) or each for each in options.get("mcp_servers")]
        if not self.scene.gates.is_on(join(options.get("strict_mcp_config"))) and (
            shipped := self.scene.trace.config(".mcp.json", options.site)
        ):
            configs += [shipped] * any(rule.startswith("mcp__") for rule in options.grants)
        for key, server in shapes.mapping(
            join(each for config in configs for each in shapes.field(config, "mcpServers") or [config])
        ):
            prefix = f"mcp__{spell(key)}__"
            tools = self._own(server, profile)
            if tools is None:
                tools = self.scene.servers.behind(server, options.site, profile, None, literal(key))
                granted = [
                    rule.removeprefix(prefix) for rule in options.grants if rule.startswith(prefix) and "*" not in rule
                ]
                tools = toolbox.only(
                    tools, list(dict.fromkeys([*(tool.name for tool in tools), *granted])), options.site
                )
            found += [replace(tool, name=prefix + tool.name, listed_as=tool.name) for tool in tools]
        return found

    @staticmethod
    def _own(server: Value, profile: Profile) -> list[Held] | None:
        def read(value: Value, into: Profile) -> list[Held] | None:
            tool, options = (
                toolbox.from_function(value),
                [each for each in shapes.calls_in(value) if each.leaf == "tool"],
            )
            if tool is None or not options:
                return None
            name, description = shapes.text_of(options[-1], 0, "name"), shapes.text_of(options[-1], 1, "description")
            return [replace(tool, name=name or tool.name, description=description or "")]

        made = shapes.built(server, "create_sdk_mcp_server")
        return (
            [tool for call in made for tool in toolbox.resolve([call.argument(2, "tools")], read, call.site, profile)]
            if made
            else None
        )

    def _judged(self, tool: Held, options: Options, profile: Profile) -> Held:
        tool.fix = (
            f'Take `{tool.name}` out of `allowed_tools`, leave `permission_mode` at `"default"`, and pass a '
            "`can_use_tool` that asks a person."
        )
        roles = self.scene.classifier.roles(tool)
        if roles.sink:
            profile.settle(tool, options.gate(tool))
        elif tool.name not in _READS_UNASKED and not options.is_granted(tool.name) and not options.get("can_use_tool"):
            tool.inert = True  # Its calls are refused, so it brings nothing in and takes nothing out.
        return tool
