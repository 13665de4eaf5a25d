"""A `Flow`: ordinary methods, each given the result of the one that it listens to."""

from agentic_guard.analysis import shapes
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Bound, Call, Function, Slot, Value, named

_STEPS = ("start", "listen", "router")


class Flows:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._steps: dict[Function, Call] = {}

    def see(self, call: Call) -> None:
        method = function_of(call.wraps)
        if call.leaf in _STEPS and method and method.owner and type(call.callee) is Call:
            self._steps[method] = call.callee
        elif call.leaf.startswith("kickoff") and (inputs := call.argument(0, "inputs")):
            for flow in shapes.built(call.receiver, "Flow"):
                self._scene.provenance.stands_for(flow, named({"state": inputs}))

    def run(self) -> None:
        results = {(method.owner, method.name): Slot(UNNAMED) for method in self._steps}
        for method, decorator in list(self._steps.items()):
            heard = [results.get((method.owner, name)) for each in decorator.args for name in _names(each)]
            given: list[Value] = [Slot(UNNAMED, [each for each in heard if each])]
            for instance in method.owner.instances[-1:] if method.owner else ():
                run = self._scene.once(self, Bound(method, (instance,)), given.copy, method.time)
                shapes.fill(results[method.owner, method.name], run.result)


def _names(condition: Value) -> list[str]:
    if type(condition) is Call and condition.leaf in ("or_", "and_"):
        return [name for each in condition.args for name in _names(each)]
    function = function_of(condition)
    return [function.name if function else literal(condition) or ""]
