"""`@CrewBase` classes: their YAML files, and the methods that make their agents and tasks."""

from collections import defaultdict
from collections.abc import Hashable

from agentic_guard.analysis import shapes
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal, spell
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Bound, Call, Class, Function, Input, Instance, Value

_KINDS = ("agent", "task", "tool")


class Projects:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._methods: dict[tuple[Class, str], dict[str, Function]] = defaultdict(dict)
        self._gathered: dict[Value, tuple[Class, str]] = {}
        """What `self.agents` and `self.tasks` stand for."""

    def load(self, call: Call) -> None:
        """Do what the decorators do, as they are applied: the class may be used before its module ends."""
        if not call.name.startswith("crewai.project") or not call.args:
            return
        subject = call.args[0]
        if call.leaf in _KINDS and (method := function_of(subject)) and method.owner:
            self._methods[method.owner, call.leaf][method.name] = method
        elif call.leaf == "CrewBase" and type(subject) is Class:
            for kind in ("agent", "task"):
                key = f"{kind}s_config"
                path = spell(subject.find(key)) if subject.find(key) else f"config/{kind}s.yaml"
                unread = Input(UNNAMED, "unseen", key, subject.site)
                subject.attributes[key] = self._scene.trace.config(path, subject.site) or unread
                subject.attributes[f"{kind}s"] = gathered = Input(UNNAMED, "unseen", f"{kind}s", subject.site)
                self._gathered[gathered] = subject, kind

    def identity(self, call: Call) -> Hashable:
        """A decorated method runs once and remembers its result, however often it is called."""
        sites = (*call.stack, call.site)
        for start in reversed(range(len(sites))):
            if self._owner(call, start):
                return sites[start:]
        return call

    def _owner(self, call: Call, frame: int) -> Class | None:
        site, encloses = (*call.stack, call.site)[frame], self._scene.trace.encloses
        found = (cls for (cls, _), methods in self._methods.items() if any(encloses(e, site) for e in methods.values()))
        return next(found, None)

    def name(self, call: Call) -> str | None:
        methods = (method for each in self._methods.values() for method in each.values())
        return next((method.name for method in methods if self._scene.trace.encloses(method, call.site)), None)

    def expand(self, holder: Call, kind: str, *values: Value | None) -> list[Value]:
        """Some agents, tasks or tools, with `self.agents` and the names that YAML gives made into what they mean."""
        cls = next(filter(None, (self._owner(holder, frame) for frame in range(len(holder.stack) + 1))), None)
        found: list[Value] = []
        for item in shapes.flatten(*values):
            if item.value in self._gathered:
                found += map(self._result, self._methods[self._gathered[item.value]].values())
            elif cls and (method := self._methods[cls, kind].get(literal(item.value) or "")):
                found.append(self._result(method))
            else:
                found.append(item.value)
        return found

    def _result(self, method: Function) -> Value:
        cls = method.owner
        assert cls
        instance = cls.instances[-1] if cls.instances else Instance(cls, cls.site)
        return self._scene.once(bool(cls.instances), Bound(method, (instance,)), list, method.time).result


def configured(call: Call, key: str) -> list[Value]:
    """A keyword that is not None beats the YAML."""
    given = [each for each in shapes.setting(call, key) if shapes.is_given(each) or key == "context"]
    return (
        given
        or shapes.field(call.kwargs.get("config"), key)
        or [e for each in call.spread for e in shapes.field(each, key)]
    )
