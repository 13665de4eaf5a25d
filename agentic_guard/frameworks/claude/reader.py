"""An agent sits at `query` or `ClaudeSDKClient`, with its sub-agents folded in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.claude.permissions import Options, names
from agentic_guard.interpret.spelling import HOLE, literal, literals, spell
from agentic_guard.interpret.values import NONE, UNNAMED, Call, Input, Map, Value, join
from agentic_guard.ir import Severity, Step

_PACKAGES = ("claude_agent_sdk", "claude_code_sdk")
_READS_UNASKED = ("Read", "Grep")
_ON_REQUEST = ("Grep", "Glob", "PowerShell", "MultiEdit", "Task", "TodoWrite", "ToolSearch")
"""Listed only where the options name them."""
_MCP = "mcp__"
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
        toolbox.note_spread(call, "options", profile)
        profile.unresolved += [Step(call.site.location, gap) for gap in options.gaps()]
        for tool in (*self._built_in(options, call, profile), *self._served(options, profile)):
            if not any(names(rule, tool.name) for rule in options.removed):
                profile.tools.append(self._judged(tool, options, profile))
        prompts = [
            *options.get("system_prompt"),
            *options.get("append_system_prompt"),
            *options.of_sub_agents("prompt"),
        ]
        prompts += shapes.setting(call, "instructions", 0) if call.leaf == "ClaudeAgent" else []
        site = next(shapes.calls_in(given), call).place("system_prompt")
        for prompt in (each for value in prompts for each in shapes.narrow(value)):
            files = (Input(UNNAMED, "file", "system_prompt", site) for _ in shapes.field(prompt, "path"))
            text = join([*shapes.field(prompt, "append", "prompt"), *files]) if type(prompt) is Map else prompt
            profile.prompt(draft.context, text, site)
        for run in draft.runs:
            profile.feeds.append(Feed(draft.context, join([run.argument("prompt", 0)]), run.site))

    def join(self, profiles: dict[Draft, Profile]) -> None:
        """A query that continues a conversation has the history of any other."""
        for draft in self.drafts:
            given = draft.call.argument("options", 0)
            continues = self.scene.gates.is_on(join(shapes.field(given, "continue_conversation")))
            if continues or any(map(shapes.is_given, shapes.field(given, "resume"))):
                for other in (each for each in self.drafts if each.call.entry is draft.call.entry):
                    profiles[draft].hops.append(
                        other.hop_to(draft, draft.call.site, "session", "leaves its history to")
                    )

    def _built_in(self, options: Options, call: Call, profile: Profile) -> list[Held]:
        row = self.scene.taxonomy.library("claude_agent_sdk.tools")
        tools = toolbox.from_row(row, call.site, "Claude Code") if row else []
        # Agent Framework's wrapper takes the names of built-in tools, and functions, in one list.
        own = shapes.setting(call, "tools") if call.leaf == "ClaudeAgent" else []
        functions = [item.value for item in shapes.flatten(*own) if not literal(item.value)]
        given = shapes.narrow(join([*options.get("tools"), *own]))
        listed = [literal(item.value) for item in shapes.flatten(*given) if item.value not in functions]
        # A preset, `None` and a list that the code does not show can each bring any tool.
        if given and all(map(shapes.is_given, given)) and all(listed):
            tools = [tool for tool in tools if tool.name in listed]
        named = [
            *listed,
            *literals(join(options.of_sub_agents("tools"))),
            *(e.partition("(")[0] for e in options.grants),
        ]
        tools = [tool for tool in tools if tool.name in named or tool.name not in _ON_REQUEST]
        if self._is_confined(join(options.get("sandbox"))):
            tools = [replace(tool, ceiling=Severity.MEDIUM) for tool in tools]
        return tools + toolbox.resolve(functions, _read, call.site, profile)

    def _is_confined(self, sandbox: Value) -> bool:
        exits = shapes.flatten(*shapes.field(sandbox, "allowUnsandboxedCommands", "excludedCommands"))
        is_on = self.scene.gates.is_on(join(shapes.field(sandbox, "enabled")))
        return is_on and all(shapes.is_constant(each.value, False) for each in exits)

    def _configs(self, options: Options, profile: Profile) -> Iterator[Value]:
        """The mappings of names to servers."""
        inline = (
            item.value for item in shapes.flatten(*options.of_sub_agents("mcpServers")) if not literal(item.value)
        )
        for each in (*(item.value for item in shapes.flatten(*options.get("mcp_servers"))), *inline):
            if config := options.config(each):
                yield config
            else:
                gap = f"its `mcp_servers`, from {shapes.describe(each)}"
                profile.unresolved.append(Step(options.site.location, gap))
        can_open = options.may_grant_any or any(rule.startswith(_MCP) for rule in options.grants)
        if can_open and not self.scene.gates.is_on(join(options.get("strict_mcp_config"))):
            yield from filter(None, [self.scene.trace.config(".mcp.json", options.site)])

    def _served(self, options: Options, profile: Profile) -> list[Held]:
        configs = (each for one in self._configs(options, profile) for each in shapes.field(one, "mcpServers") or [one])
        servers = [(spell(key), server) for key, server in shapes.mapping(join(configs))]
        # A grant can name a server that is set up outside the project.
        granted = (rule.split("__")[1] for rule in options.grants if rule.startswith(_MCP) and HOLE not in rule)
        if all(HOLE not in key for key, _ in servers):
            servers += [(key, NONE) for key in dict.fromkeys(granted) if key not in dict(servers)]
        return [tool for key, server in servers for tool in self._server(key, server, options, profile)]

    def _server(self, key: str, server: Value, options: Options, profile: Profile) -> list[Held]:
        key = key.replace(HOLE, "*")
        prefix, site = f"{_MCP}{key}__", options.site
        if made := shapes.built(server, "create_sdk_mcp_server"):
            tools = toolbox.resolve((call.argument(2, "tools") for call in made), _read, made[0].site, profile)
        else:
            tools = self.scene.servers.behind(server, site, profile, None, key.strip("*") or None)
            granted = [rule.removeprefix(prefix) for rule in options.grants if rule.startswith(prefix)]
            wanted = [*(tool.name for tool in tools), *(name for name in granted if not {"*", HOLE} & {*name})]
            tools = toolbox.only(tools, list(dict.fromkeys(wanted)), site)
        return [replace(tool, name=prefix + tool.name, listed_as=tool.listed_as or tool.name) for tool in tools]

    def _judged(self, tool: Held, options: Options, profile: Profile) -> Held:
        tool.fix = (
            f'Take `{tool.name}` out of `allowed_tools`, leave `permission_mode` at `"default"`, and pass a '
            "`can_use_tool` that asks a person."
        )
        roles = self.scene.classifier.roles(tool)
        if roles.sink:
            profile.settle(tool, options.gate(tool))
            if tool.name == "Bash" and tool.gate and "plan" in options.modes and not options.get("hooks"):
                profile.unresolved.append(Step(options.site.location, "the commands that a model approves in `plan`"))
        elif tool.name not in _READS_UNASKED and not options.is_granted(tool.name) and not options.get("can_use_tool"):
            tool.inert = True  # Its calls are refused, so it brings nothing in and takes nothing out.
        return tool


def _read(value: Value, profile: Profile) -> list[Held] | None:
    """A function under `@tool(name, description, schema)`, or an `SdkMcpTool` of the same."""
    makers = [each for each in shapes.calls_in(value) if each.leaf in ("tool", "SdkMcpTool")]
    tool = toolbox.from_function(join([value, *(each.argument(3, "handler") for each in makers)]))
    if tool is None or not makers:
        return [tool] if tool else None
    name, description = shapes.text_of(makers[-1], 0, "name"), shapes.text_of(makers[-1], 1, "description")
    return [replace(tool, name=name or tool.name, description=description or tool.description)]
