"""Which of a Claude agent's sinks the options open. All start closed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.interceptors import Proceeds
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import HOLE, literal, literals, spell
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import Call, Map, Site, Value, join
from agentic_guard.ir import FalseGate, Gate, Severity

_EDITORS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_BYPASS = "bypassPermissions"
_FILES = {"project": ".claude/settings.json", "local": ".claude/settings.local.json"}
_NOT_MODELLED = ("plugins", "permission_prompt_tool_name")
_SUB_AGENT = ("description", "prompt", "tools")
"""Its fields that code gives by position."""
_WAITS = ("create_future", "Future", "Event")
_RULE = re.compile(r"([^()]+)(?:\((.*)\))?", re.DOTALL)


@dataclass(frozen=True)
class Options:
    scene: Scene
    given: Value
    site: Site
    later_modes: list[Value]

    def get(self, key: str) -> list[Value]:
        """Every value that an option has, with what code adds to it later."""
        added = (each for call in shapes.calls_in(self.given) for each in shapes.setting(call, key))
        return list(dict.fromkeys([*shapes.field(self.given, key), *added]))

    def strings(self, key: str) -> list[str]:
        return _spelt(*self.get(key))

    def of_sub_agents(self, key: str) -> list[Value]:
        specs = [spec for each in self.get("agents") for _, spec in shapes.mapping(each)]
        calls = shapes.built(join(specs), "AgentDefinition")
        placed = (each for call in calls for name, each in zip(_SUB_AGENT, call.args, strict=False) if name == key)
        return [*shapes.field(join(specs), key), *placed]

    def config(self, value: Value) -> Value | None:
        """An option that is a mapping, or the path of a file that holds one."""
        if type(value) is Call and value.name == "json.dumps" and value.args:
            value = value.args[0]
        return value if type(value) is Map else self.scene.trace.config(spell(value), self.site)

    def _flags(self, *names: str) -> list[Value]:
        return [value for key, value in shapes.mapping(join(self.get("extra_args"))) if spell(key) in names]

    @cached_property
    def _settings(self) -> Value:
        """The `permissions` of the settings files that it loads."""
        sources = self.get("setting_sources")
        named = shapes.names(*sources)
        files = (
            self.scene.trace.config(path, self.site) for name, path in _FILES.items() if named is None or name in named
        )
        given = (self.config(each) for each in shapes.narrow(join(self.get("settings"))))
        return join(shapes.field(join([*files, *given]), "permissions"))

    @cached_property
    def modes(self) -> list[str]:
        """Each mode that it, or a sub-agent, can be in."""
        own = _spelt(*self.get("permission_mode"), *self._flags("permission-mode"))
        own = own or _spelt(*shapes.field(self._settings, "defaultMode"))
        skips = bool(self._flags("dangerously-skip-permissions"))
        return [*own, *_spelt(*self.later_modes, *self.of_sub_agents("permissionMode")), *[_BYPASS] * skips]

    @cached_property
    def grants(self) -> list[str]:
        flagged = [rule for each in _spelt(*self._flags("allowedTools", "allowed-tools")) for rule in each.split(",")]
        return [*self.strings("allowed_tools"), *flagged, *_spelt(*shapes.field(self._settings, "allow"))]

    @cached_property
    def removed(self) -> list[str]:
        """The rules that take a whole tool away, whichever way the code goes."""
        lists = [shapes.flatten(each) for each in shapes.narrow(join(self.get("disallowed_tools")))]
        sure = [{literal(item.value) for item in items if not item.conditions} for items in lists]
        rules = [*(set.intersection(*sure) if sure else ()), *_spelt(*shapes.field(self._settings, "deny"))]
        return [rule for rule in rules if rule and "(" not in rule]

    @property
    def may_grant_any(self) -> bool:
        return bool({_BYPASS, "auto"} & {*self.modes} or self.get("can_use_tool"))

    def gaps(self) -> Iterator[str]:
        """What may open a tool, and is not known."""
        for each in filter(shapes.is_given, shapes.narrow(self.given)):
            if type(each) is not Map and not (type(each) is Call and each.leaf.endswith("Options")):
                yield f"its options, from {shapes.describe(each)}"
            else:
                yield from (f"its options, from {shapes.describe(spread)}" for spread in each.spread)
        for each in filter(shapes.is_given, shapes.narrow(join(self.get("agents")))):
            if type(each) is not Map or each.spread:
                yield f"those of its `agents`, from {shapes.describe(each)}"
        if HOLE in self.grants:
            yield "an entry of `allowed_tools`, which may grant any"
        if any(HOLE in mode for mode in self.modes):
            yield "its `permission_mode`, which may grant any"
        readable = {"settings": self.config, "can_use_tool": function_of}
        for key in (*readable, *_NOT_MODELLED):
            read = readable.get(key, lambda value: None)
            if not all(read(item.value) for item in shapes.flatten(*self.get(key))):
                yield f"what its `{key}` may grant"

    def is_granted(self, tool: str) -> bool:
        """Whether it runs unasked, with arguments of the model's choice."""
        # In `auto`, a model decides.
        if {_BYPASS, "auto"} & {*self.modes} or ("acceptEdits" in self.modes and tool in _EDITORS):
            return True
        # A rule of which nothing is known is a gap, and no evidence.
        return any(rule != HOLE and names(rule, tool) and not self._narrows(rule) for rule in self.grants)

    def _narrows(self, rule: str) -> bool:
        """`Bash(git status)` is an allowlist, and `Bash(python3:*)` is none."""
        found = _RULE.fullmatch(rule)
        inner = found[2].replace(HOLE, "*") if found and found[2] and found[1] == "Bash" else None
        if not inner or "*" not in inner:
            return bool(inner)
        fixed = [word for word in re.split(r"[\s:]", inner.partition("*")[0]) if word and not word.startswith("-")]
        return len(fixed) > 1 or (bool(fixed) and not self.scene.taxonomy.mentions(fixed[0], "interpreter"))

    def gate(self, tool: Held) -> Gate | FalseGate | None:
        interceptors = self.scene.interceptors
        callback = next((each for each in self.get("can_use_tool") if function_of(each)), None)
        # A callback can approve the plan, which ends the mode. The shell is not refused in it: a model decides.
        if self.modes == ["plan"] and tool.name in _EDITORS and callback is None:
            return Gate("allowlist", "`plan` mode refuses to write files", self.site.location)
        granted = self.is_granted(tool.name)
        if not granted and tool.name == "Bash" and "acceptEdits" in self.modes:
            # That mode covers the shell's file commands, such as `cp`.
            granted, tool.ceiling = True, Severity.MEDIUM
        for hook in self._hooks("PreToolUse", tool.name):
            if gate := interceptors.gate(tool, hook, _unless_decides("deny")):
                return gate
            granted = granted and not interceptors.gate(tool, hook, _unless_decides("deny", "ask"))
            granted = granted or interceptors.can(tool, hook, _allows)
        if not granted and (callback is None or self.modes == ["dontAsk"]):
            return Gate("allowlist", "nothing grants it, so its calls are refused", self.site.location)
        gate = interceptors.gate(tool, callback, _unless_denies) or self._relayed(tool, callback)
        if not granted:
            remedy = "Return `PermissionResultDeny()` unless a person agrees."
            return gate or interceptors.unheeded(tool, callback, remedy) or self._rubber_stamp(tool, callback)
        if gate and (function := function_of(callback)):
            problem = f"`{tool.name}` is granted in advance, so `{function.name}` is never called for it."
            remedy = f'Grant `{tool.name}` nowhere else, and leave `permission_mode` at `"default"`.'
            return FalseGate("can_use_tool", function.site.location, problem, remedy, (tool.name,))
        remedy = f'Ask in a `PreToolUse` hook whose matcher is exactly `{tool.name}`, and answer `"deny"` on a refusal.'
        near = (hook for event in ("PreToolUse", "PostToolUse") for hook in self._hooks(event, tool.name, str.lower))
        return next(filter(None, (interceptors.unheeded(tool, hook, remedy) for hook in near)), None)

    def _relayed(self, tool: Held, callback: Value | None) -> Gate | None:
        """A web app's callback waits for an answer that another request brings."""
        function = function_of(callback)
        if callback and function and self.scene.interceptors.can(tool, callback, _waits):
            return Gate("approval", f"`{function.name}` waits for the app's answer", function.site.location)
        return None

    @staticmethod
    def _rubber_stamp(tool: Held, callback: Value | None) -> FalseGate | None:
        function = function_of(callback)
        problem = f"`can_use_tool` allows `{tool.name}` with no person and no allowlist, which opens it."
        remedy = "Ask a person in it, and return `PermissionResultDeny()` unless they agree."
        return FalseGate("can_use_tool", function.site.location, problem, remedy, (tool.name,)) if function else None

    def _hooks(self, event: str, tool: str, fold: Callable[[str], str] = str) -> list[Value]:
        found: list[Value] = []
        for item in shapes.flatten(*shapes.field(join(self.get("hooks")), event)):
            matcher = "|".join(_spelt(*shapes.field(item.value, "matcher")))
            known = (fold(each.replace(".*", "*")) for each in matcher.split("|") if HOLE not in each)
            if not matcher or any(names(each, fold(tool)) for each in known):
                found += [each.value for each in shapes.flatten(*shapes.field(item.value, "hooks"))]
        return found


def _spelt(*values: Value) -> list[str]:
    return [spell(item.value) for item in shapes.flatten(*values)]


def names(rule: str, tool: str) -> bool:
    """Whether a rule is about the tool: by its name, its server's, or a prefix."""
    name = rule.partition("(")[0].replace(HOLE, "*")
    if tool.startswith("mcp__*__") and name.startswith("mcp__"):  # The code does not show the server's key.
        name = "__".join(["mcp", "*", *name.split("__")[2:]])
        return name in (tool, "mcp__*", "mcp__*__*")
    return name == tool or tool.startswith(f"{name}__") or ("*" in name and tool.startswith(name.partition("*")[0]))


def _unless_denies(run: Run, scenario: Naming) -> bool:
    return run.returns and any(
        not shapes.built(each, "PermissionResultDeny") and "deny" not in literals(join(shapes.field(each, "behavior")))
        for each in shapes.narrow(run.result)
    )


def _waits(run: Run, scenario: Naming) -> bool:
    """Whether it allows only after a wait, and can refuse then too."""
    for at, wait in enumerate(run.calls):
        if wait.package in ("asyncio", "anyio") and wait.leaf in _WAITS:
            after = [call for call in run.calls[at:] if all(each in call.conditions for each in wait.conditions)]
            results = shapes.narrow(run.result)
            denials = [each for each in results if shapes.built(each, "PermissionResultDeny")]
            return any(each in after for each in denials) and all(each in (*after, *denials) for each in results)
    return False


def _unless_decides(*decisions: str) -> Proceeds:
    def proceeds(run: Run, scenario: Naming) -> bool:
        def stops(output: Value) -> bool:
            blocks = shapes.is_constant(join(shapes.field(output, "decision")), "block")
            return blocks or shapes.is_constant(_decision(output), *decisions)

        return not run.returns or not all(map(stops, shapes.narrow(run.result)))

    return proceeds


def _decision(output: Value) -> Value:
    return join(shapes.field(join(shapes.field(output, "hookSpecificOutput")), "permissionDecision"))


def _allows(run: Run, scenario: Naming) -> bool:
    return "allow" in literals(_decision(run.result))
