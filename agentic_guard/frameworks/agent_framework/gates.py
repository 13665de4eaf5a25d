"""Middleware, the security provider, and code that approves by itself."""

from collections.abc import Sequence

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.interceptors import calls_back
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.agent_framework.tools import ALWAYS
from agentic_guard.interpret.spelling import literals
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Slot, Symbol, Value
from agentic_guard.ir import FalseGate, Gate

_PROVIDERS = {"FileAccessProvider": "file_access", "SkillsProvider": "skill"}
"""What the names of each one's tools have in common."""


def apply_middleware(scene: Scene, middleware: Value, profile: Profile) -> None:
    if type(middleware) is Call and middleware.leaf == "ToolApprovalMiddleware":
        if not any(tool.gate for tool in profile.tools):
            problem = "`ToolApprovalMiddleware` asks only about tools that are marked as needing approval."
            remedy = f'Add `approval_mode="{ALWAYS}"` to the tool.'
            profile.false_gates.append(FalseGate(middleware.leaf, middleware.site.location, problem, remedy))
        apply_rules(scene, middleware, profile)
        return
    function = scene.trace.attribute(middleware, "process") or middleware
    names = [getattr(each.annotation, "leaf", "") for each in scene.trace.parameters(function)]
    kinds = [*names, *(call.leaf for call in shapes.calls_in(middleware))]
    if not any(kind.lower().startswith("function") for kind in kinds):
        return
    handler = Slot(UNNAMED)
    for tool in profile.tools:
        gate = scene.interceptors.gate(tool, function, calls_back(handler), handler)
        remedy = "Ask before `await call_next()`, and return without it on a refusal."
        profile.settle(tool, gate or scene.interceptors.unheeded(tool, function, remedy, handler))


def apply_rules(scene: Scene, holder: Call, profile: Profile) -> None:
    """A rule that matches a tool takes its approval away."""
    site = holder.place("auto_approval_rules")
    for item in shapes.flatten(holder.kwargs.get("auto_approval_rules")):
        for tool in profile.tools:
            if tool.gate and tool.gate.pauses and _matches(scene, item.value, tool):
                tool.gate = None
                problem = f"`auto_approval_rules` approves `{tool.name}` with no person."
                remedy = "Keep the rules to tools that only read."
                profile.false_gates.append(
                    FalseGate("auto_approval_rules", site.location, problem, remedy, (tool.name,))
                )


def _matches(scene: Scene, rule: Value, tool: Held) -> bool:
    if function_of(rule):
        return scene.interceptors.admits(tool, rule)
    if not isinstance(rule, Symbol) or not rule.package.startswith("agent_framework"):
        return True  # The code does not show it, so it may match any.
    # A provider has a rule for all of its tools, and one for those that read.
    return "read" not in rule.leaf and any(key in rule.name and word in tool.name for key, word in _PROVIDERS.items())


def apply_security(config: Call, profile: Profile) -> None:
    """It hides outside text from the model, or else blocks a sink once that text has been read."""
    hides = not shapes.is_constant(config.kwargs.get("auto_hide_untrusted"), False)
    lax = any(
        shapes.is_constant(config.kwargs.get(key), False) for key in ("block_on_violation", "enable_policy_enforcement")
    )
    lax = lax and not shapes.is_constant(config.kwargs.get("approval_on_violation"), True)
    exempt = literals(config.kwargs.get("allow_untrusted_tools"))
    for tool in profile.tools:
        if hides or not (lax or tool.name in exempt):
            profile.settle(
                tool, Gate("allowlist", "`SecureAgentConfig` keeps outside text from it", config.site.location)
            )


def unattended(scene: Scene, runs: Sequence[Call], grants: Sequence[Call]) -> FalseGate | None:
    own = [grant for grant in grants if any(run.entry is grant.entry for run in runs) and not grant.entry.superseded]
    if own and all(scene.gates.is_automatic(grant, runs, *grant.arguments) for grant in own):
        problem = "The app approves every request by itself."
        return FalseGate(own[0].leaf, own[0].site.location, problem, "Pass it a person's answer.")
    return None
