"""The SDK's gates, and what only looks like one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.interceptors import unless_raises
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.logic import truth
from agentic_guard.interpret.spelling import literal, literals
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import Call, Site, Value, join
from agentic_guard.ir import FalseGate, Gate, Mitigation

USE_FLAG = "Set `needs_approval=True` on the tool, and ask a person about each of `result.interruptions`."
_BLOCKING = frozenset(["reject_content", "raise_exception"])


def is_hosted(shell: Call) -> bool:
    kinds = shapes.field(shell.kwargs.get("environment"), "type")
    return any(kind.startswith("container") for kind in literals(join(kinds)))


def apply_options(scene: Scene, tool: Held, call: Call, options: Call, profile: Profile) -> None:
    """Judge the approval options of one tool. `options` has those given at the start, `call` those set later."""

    def false(construct: str, site: Site, problem: str, *, crashes: bool = False) -> None:
        profile.settle(tool, FalseGate(construct, site.location, problem, USE_FLAG, (tool.name,), crashes))

    later = call.stored("needs_approval")
    flag = later[-1].value if later else options.kwargs.get("needs_approval")
    site = later[-1].site if later else options.place("needs_approval")
    callback = options.kwargs.get("on_approval")
    if "require_approval" in options.kwargs:
        problem = f"`{call.leaf}` has no `require_approval` option, and raises `TypeError`."
        false("require_approval", options.place("require_approval"), problem, crashes=True)
    elif literal(flag) and not shapes.is_constant(flag, True, False):
        false(
            "needs_approval", site, "`needs_approval` takes no string, so the run fails with `UserError`.", crashes=True
        )
    elif is_hosted(call) and scene.gates.is_on(flag):
        problem = "A shell in a hosted container takes no `needs_approval`, and raises `UserError`."
        profile.settle(tool, FalseGate("needs_approval", site.location, problem, "Remove it.", (tool.name,), True))
    elif shapes.is_given(callback) and not shapes.is_given(flag):
        problem = f"Without `needs_approval`, `on_approval` is never called and `{tool.name}` runs unasked."
        false("on_approval", options.place("on_approval"), problem)
    else:
        verdict = scene.interceptors.flag(tool, flag, "needs_approval", site)
        if isinstance(verdict, Gate) and callback and shapes.is_given(callback):
            verdict = answered_by(scene, tool, callback, "on_approval", options)
        profile.settle(tool, verdict)
    check = function_of(options.kwargs.get("on_safety_check"))
    if check and (found := scene.interceptors.unheeded(tool, check, "Ask in the computer's own methods.")):
        problem = "`on_safety_check` is called only when the model flags its own action; every other one just runs."
        profile.settle(tool, replace(found, construct="on_safety_check", problem=problem))
    for store in call.stores or ():
        if store.key != "needs_approval" and scene.taxonomy.mentions(str(store.key), "approval"):
            false(str(store.key), store.site, f"The SDK ignores `{store.key}`, so `{tool.name}` runs unasked.")
    _apply_guardrails(
        scene,
        tool,
        [*shapes.setting(options, "tool_input_guardrails"), *shapes.setting(call, "tool_input_guardrails")],
        profile,
    )


def _apply_guardrails(scene: Scene, tool: Held, guardrails: list[Value], profile: Profile) -> None:
    def allows(run: Run, scenario: Naming) -> bool:
        return any(type(each) is not Call or each.leaf not in _BLOCKING for each in shapes.narrow(run.result))

    for item in shapes.flatten(*guardrails):
        guardrail = next(iter(shapes.field(item.value, "guardrail_function")), item.value)
        if gate := scene.interceptors.gate(tool, guardrail, allows):
            tool.gate = gate
        elif function := function_of(guardrail):
            profile.mitigations.append(Mitigation("input screen", f"`{function.name}`", function.site.location))


def answered_by(scene: Scene, tool: Held, callback: Value, option: str, call: Call) -> Gate | FalseGate | None:
    """With a callback nothing pauses: the callback's answer is the decision."""

    def approves(run: Run, scenario: Naming) -> bool:
        answers = shapes.field(run.result, "approve")
        return run.returns and (not answers or any(truth(each, scenario.decide) is not False for each in answers))

    if not function_of(callback):
        return None
    problem = f"`{option}` approves `{tool.name}` with no person and no allowlist."
    remedy = f"Ask a person in it, or remove `{option}` and handle `result.interruptions`."
    false = FalseGate(option, call.place(option).location, problem, remedy, (tool.name,))
    return scene.interceptors.gate(tool, callback, approves) or false


def apply_hooks(scene: Scene, hooks: Value | None, profile: Profile, *, reach: bool = True) -> None:
    remedy = "Raise an exception on a refusal, since what a hook returns is ignored." if reach else USE_FLAG
    for each in shapes.narrow(hooks):
        hook = scene.trace.attribute(each, "on_tool_start")
        for tool in profile.tools if hook else ():
            gate = scene.interceptors.gate(tool, hook, unless_raises) if reach else None
            profile.settle(tool, gate or scene.interceptors.unheeded(tool, hook, remedy))


def apply_runs(scene: Scene, draft: Draft, team: Sequence[Profile], everyone: Sequence[Profile]) -> None:
    """Hooks that every run is given. They follow handoffs, and do not reach into an agent that is a tool."""
    if all("hooks" in run.kwargs for run in draft.runs):
        for profile in everyone:
            apply_hooks(scene, draft.runs[0].kwargs["hooks"], profile, reach=any(profile is each for each in team))


def late_stops(scene: Scene, behaviour: Value, site: Site, tools: Sequence[Held]) -> Iterator[FalseGate]:
    names = tuple(literals(join(shapes.field(behaviour, "stop_at_tool_names"))))
    if names:
        problem = "`StopAtTools` runs the tool first, and then stops with its output."
        yield FalseGate("StopAtTools", site.location, problem, USE_FLAG, names)
    remedy = f"`tool_use_behavior` is called after the tools have run. {USE_FLAG}"
    yield from filter(None, (scene.interceptors.unheeded(tool, behaviour, remedy) for tool in tools))


def unattended(scene: Scene, draft: Draft, grants: Sequence[Call]) -> FalseGate | None:
    """The app's own code that approves the interruptions of this agent's runs."""
    own = [grant for grant in grants if any(call in draft.calls for call in shapes.calls_in(grant.receiver))]
    own = [grant for grant in own if not grant.entry.superseded]
    if own and all(scene.gates.is_automatic(grant, draft.runs) for grant in own):
        problem = "The app approves every interruption by itself."
        return FalseGate("approve", own[0].site.location, problem, "Ask a person, and call `reject` on a refusal.")
    if own and all(shapes.is_constant(grant.argument(1, "always_approve"), True) for grant in own):
        problem = "After one approval with `always_approve`, later calls run unasked, whatever their arguments."
        return FalseGate("always_approve", own[0].site.location, problem, "Remove `always_approve=True`.")
    return None
