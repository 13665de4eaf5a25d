"""Which of a Claude agent's sinks the options open. All start closed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.interceptors import Proceeds
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import HOLE, literal, literals, spell
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import Site, Value, join
from agentic_guard.ir import FalseGate, Gate, Severity

_EDITORS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_RULE = re.compile(r"([^()]+)(?:\((.*)\))?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Options:
    scene: Scene
    given: Value
    site: Site
    later_modes: list[Value]

    def get(self, key: str) -> list[Value]:
        return shapes.field(self.given, key)

    def strings(self, key: str) -> list[str]:
        added = (each for call in shapes.calls_in(self.given) for each in shapes.setting(call, key))
        return [spell(item.value) for item in shapes.flatten(*self.get(key), *added)]

    @property
    def modes(self) -> list[str]:
        skips = any("dangerously-skip" in spell(key) for key, _ in shapes.mapping(join(self.get("extra_args"))))
        return [*literals(join([*self.get("permission_mode"), *self.later_modes])), *["bypassPermissions"] * skips]

    @property
    def grants(self) -> list[str]:
        sources = self.get("setting_sources")
        loaded = [name for name in ("project", "local") if not sources or name in literals(join(sources))]
        files = {"project": ".claude/settings.json", "local": ".claude/settings.local.json"}
        settings = join(self.scene.trace.config(files[name], self.site) for name in loaded)
        return [
            *self.strings("allowed_tools"),
            *literals(join(shapes.field(join(shapes.field(settings, "permissions")), "allow"))),
        ]

    def is_granted(self, tool: str) -> bool:
        """Whether it runs unasked, with arguments of the model's choice."""
        modes = self.modes
        # In `auto`, a model decides.
        if {"bypassPermissions", "auto"} & {*modes} or ("acceptEdits" in modes and tool in _EDITORS):
            return True
        return any(names(rule, tool) and not self._narrows(rule) for rule in self.grants)

    def _narrows(self, rule: str) -> bool:
        """`Bash(git status)` is an allowlist, and `Bash(python3:*)` is none."""
        found = _RULE.fullmatch(rule)
        inner = found[2] if found and found[1] == "Bash" else None
        if not inner or "*" not in inner:
            return bool(inner)
        fixed = [word for word in re.split(r"[\s:]", inner.partition("*")[0]) if word and not word.startswith("-")]
        return len(fixed) > 1 or (bool(fixed) and not self.scene.taxonomy.mentions(fixed[0], "interpreter"))

    def gate(self, tool: Held) -> Gate | FalseGate | None:
        interceptors = self.scene.interceptors
        callback = next((each for each in self.get("can_use_tool") if function_of(each)), None)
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
        gate = interceptors.gate(tool, callback, _unless_denies)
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

    @staticmethod
    def _rubber_stamp(tool: Held, callback: Value | None) -> FalseGate | None:
        function = function_of(callback)
        problem = f"`can_use_tool` allows `{tool.name}` with no person and no allowlist, which opens it."
        remedy = "Ask a person in it, and return `PermissionResultDeny()` unless they agree."
        return FalseGate("can_use_tool", function.site.location, problem, remedy, (tool.name,)) if function else None

    def _hooks(self, event: str, tool: str, fold: Callable[[str], str] = str) -> list[Value]:
        found: list[Value] = []
        for item in shapes.flatten(*shapes.field(join(self.get("hooks")), event)):
            matcher = next(map(literal, shapes.field(item.value, "matcher")), None)
            if not matcher or any(names(fold(each.replace(".*", "*")), fold(tool)) for each in matcher.split("|")):
                found += [each.value for each in shapes.flatten(*shapes.field(item.value, "hooks"))]
        return found


def names(rule: str, tool: str) -> bool:
    """Whether a rule is about the tool: by its name, its server's, or a prefix."""
    name = rule.partition("(")[0].replace(HOLE, "*")
    return name == tool or tool.startswith(f"{name}__") or ("*" in name and tool.startswith(name.partition("*")[0]))


def _unless_denies(run: Run, scenario: Naming) -> bool:
    return run.returns and any(
        not shapes.built(each, "PermissionResultDeny") and "deny" not in literals(join(shapes.field(each, "behavior")))
        for each in shapes.narrow(run.result)
    )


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
