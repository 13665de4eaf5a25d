"""Approval maps, wrappers, hooks and callbacks."""

from collections.abc import Sequence
from difflib import get_close_matches
from fnmatch import fnmatch

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.interceptors import calls_back, unless_raises
from agentic_guard.analysis.scenarios import Naming
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph.facts import waiting
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import Run, function_of
from agentic_guard.interpret.values import UNNAMED, Call, Const, Map, Member, Seq, Site, Slot, Value, join, options
from agentic_guard.ir import FalseGate, Gate
from agentic_guard.taxonomy import words

_HANDLERS = ("HumanApprovalCallbackHandler", "AsyncHumanApprovalCallbackHandler")


def apply_map(scene: Scene, given: Value | None, site: Site, tools: Sequence[Held], profile: Profile) -> list[str]:
    """Apply an `interrupt_on`, and return the names in it that none of the tools has."""
    if any(type(each) is Seq for each in shapes.narrow(given)):
        problem = "`interrupt_on` takes a dict, so a list fails when the agent is built."
        profile.false_gates.append(FalseGate("interrupt_on", site.location, problem, _listing("name"), crashes=True))
    strays: list[str] = []
    for key, value in shapes.mapping(given):
        name = literal(key)
        # `{tool.name: True}`
        owner = key.parent if type(key) is Member and key.key == "name" else None
        listed = [tool for tool in tools if tool.name == name or (owner and tool.definition is owner)]
        for tool in listed:
            profile.settle(tool, _entry(scene, tool, value, site))
        if name and not listed and not shapes.is_constant(value, False):
            strays.append(name)
    for name in strays:
        names = [tool.name for tool in tools]
        alike = [each for each in names if fnmatch(each, name) or _same_words(each, name)]
        if meant := alike or get_close_matches(name, names, 1, 0.75):
            problem = f"No tool is called `{name}`, and `interrupt_on` takes only exact names, so nothing pauses."
            remedy = _listing(meant[0] if len(meant) == 1 else "name")
            profile.false_gates.append(FalseGate("interrupt_on", site.location, problem, remedy, tuple(meant)))
    return strays


def _same_words(one: str, other: str) -> bool:
    """As `delete_file` and `file_delete`, or `refund` and `issue_refund`."""
    shorter, longer = sorted(({*words(one)}, {*words(other)}), key=len)
    return bool(shorter) and shorter <= longer


def _listing(name: str) -> str:
    return f'Write `interrupt_on={{"{name}": True}}`.'


def _entry(scene: Scene, tool: Held, value: Value, site: Site) -> Gate | FalseGate | None:
    decisions = shapes.field(value, "allowed_decisions")
    is_dict = all(type(each) is Map and not each.spread for each in shapes.narrow(value))
    if shapes.is_constant(value, None) or (is_dict and not decisions):
        problem = f"The entry for `{tool.name}` has no `allowed_decisions`, so building the agent fails."
        return FalseGate("interrupt_on", site.location, problem, _listing(tool.name), (tool.name,), crashes=True)
    flag = next(iter(shapes.field(value, "when")), Const(True) if decisions else value)
    return scene.interceptors.flag(tool, flag, "interrupt_on", site)


def apply_wrapper(scene: Scene, wrapper: Value | None, tools: Sequence[Held], profile: Profile) -> None:
    """`wrap_tool_call`: the tool runs if the function calls its handler."""
    handler = Slot(UNNAMED)

    remedy = "Return a `ToolMessage` on a refusal, without calling the handler."
    for tool in tools if function_of(wrapper) else ():
        gate = scene.interceptors.gate(tool, wrapper, calls_back(handler), handler)
        profile.settle(tool, gate or scene.interceptors.unheeded(tool, wrapper, remedy, handler))


def apply_hook(scene: Scene, hook: Value | None, tools: Sequence[Held], profile: Profile) -> None:
    """A function that runs after the model: the tool runs unless it answers the call itself, or jumps away."""

    def proceeds(run: Run, scenario: Naming) -> bool:
        return run.returns and not all(map(_diverts, options(run.result)))

    remedy = "On a refusal, return a `ToolMessage` for the call in `messages`."
    for tool in tools if function_of(hook) else ():
        gate = scene.interceptors.gate(tool, hook, proceeds, facts=waiting(scene.taxonomy))
        profile.settle(tool, gate or scene.interceptors.unheeded(tool, hook, remedy))


def _diverts(update: Value) -> bool:
    if type(update) is not Map:
        return False
    messages = update.entries.get("messages")
    answered = type(messages) is Seq and any(
        type(each) is Call and each.leaf == "ToolMessage" for each in messages.items
    )
    return answered or shapes.is_constant(update.entries.get("jump_to"), "end", "model")


def callback_gate(scene: Scene, tool: Held, callbacks: Sequence[Value]) -> Gate | None:
    """A callback that raises before the tool starts."""
    for item in shapes.flatten(*callbacks):
        for handler in shapes.built(item.value, *_HANDLERS):
            if scene.interceptors.admits(tool, handler.argument(1, "should_check")):
                return approval(f"`{handler.leaf}` asks a person first", handler.site, pauses=False)
        if gate := scene.interceptors.gate(tool, scene.trace.attribute(item.value, "on_tool_start"), unless_raises):
            return gate
    return None


def apply_run_callbacks(scene: Scene, runs: Sequence[Call], profile: Profile) -> None:
    """Callbacks in a run's config reach every tool, and hold if every run has them."""
    given = [shapes.field(join([run.argument(1, "config"), run]), "callbacks") for run in runs]
    for tool in profile.tools if given and all(given) else ():
        gates = [callback_gate(scene, tool, each) for each in given]
        profile.settle(tool, gates[0] if all(gates) else None)
