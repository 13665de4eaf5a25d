"""Whether a guard's approver can say no."""

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.interceptors import unless_false
from agentic_guard.analysis.scenarios import Naming, comparison
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.guard.settings import Settings
from agentic_guard.interpret.logic import truth
from agentic_guard.interpret.spelling import literals
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Const, Input, Store, Symbol, Value, join, options
from agentic_guard.ir import FalseGate, Gate

_CANNOT_ASK = frozenset(["builtins", "json", "logging", "math", "os", "re", "time", "urllib"])


class _Injected(Naming):
    """The call's values are the attacker's, so their origin can be any but the user."""

    def decide(self, test: Value) -> bool | None:
        found = comparison(test)
        if found and found[0] in ("==", "in") and "origins" in map(shapes.last_key, shapes.chain(found[1])):
            return bool(set(literals(found[2]) or ()) - {"user"})
        return super().decide(test)


def verdict(scene: Scene, guard: Settings, tool: Held) -> Gate | FalseGate | None:
    """What comes of a call that the guard puts to its approver. None if the approver is no more than a screen."""
    site = guard.call.place(0, "approve")
    approvers = list(filter(shapes.is_given, shapes.narrow(guard.approver)))
    if not approvers:
        return Gate("allowlist", "the run-time guard refuses it", site.location)
    can_refuse = {each: _can_refuse(scene, each, tool) for each in approvers}
    if False in can_refuse.values():
        problem = "The guard's approver agrees whatever it is asked, so the guard stops nothing."
        remedy = 'Show the request to a person, and return `True` only for an explicit yes, as in `answer == "yes"`.'
        return FalseGate("approve", site.location, problem, remedy, (tool.name,))
    return Gate("approval", "the run-time guard asks its approver", site.location) if all(can_refuse.values()) else None


def _can_refuse(scene: Scene, approver: Value, tool: Held) -> bool | None:
    function = function_of(approver)
    if function is None:
        return not (isinstance(approver, Symbol) and approver.name == "builtins.bool")
    request = Input(UNNAMED, "argument", "request", function.site)
    request.stores = [Store(request, "tool", Const(tool.name), function.site, ())]

    def agrees(scenario: Naming) -> bool | None:
        run = scene.trace.call(approver, [request], scenario=scenario)
        # In `print(request) or True`, the first operand is never the result.
        results = [each for each in options(run.result) if not _only_logs(scene, each)]
        # Only `True` approves, so a person's words are never a yes by themselves.
        if not (run.returns and results) or all(_is_typed(scene, each) for each in results):
            return False
        return truth(join(results), scenario.decide)

    answers = [agrees(attempt) for attempt in scene.gates.refusal(tool.name).attempts()]
    if all(answers):
        return False
    if agrees(_Injected(tool.name)):
        return None
    if False in answers or scene.interceptors.gate(tool, approver, unless_false, request):
        return True
    # The answer comes from code that we cannot see, such as a chat service, or else from a test that is no allowlist.
    calls = scene.trace.call(approver, [request], scenario=Naming(tool.name)).calls
    asks_elsewhere = any(each.package not in _CANNOT_ASK and request not in shapes.chain(each) for each in calls)
    return True if asks_elsewhere and not scene.gates.questions(calls) else None


def _only_logs(scene: Scene, value: Value) -> bool:
    row = scene.taxonomy.call(value.name) if type(value) is Call else None
    return row is not None and row.kind == "log"


def _is_typed(scene: Scene, value: Value) -> bool:
    row = scene.taxonomy.approval(value.name) if type(value) is Call else None
    return row is not None and row.answer == "text"
