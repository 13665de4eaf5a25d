"""`@CrewBase` classes: their YAML files, and the methods that make their agents and tasks."""

from collections import defaultdict
from collections.abc import Hashable

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import literal, spell
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import (
    UNNAMED,
    Bound,
    Call,
    Class,
    Function,
    Input,
    Instance,
    Map,
    Site,
    Slot,
    Value,
    join,
    named,
)
from agentic_guard.ir import Step

_REMEMBERED = ("agent", "task", "tool")
_KINDS = (*_REMEMBERED, "crew", "before_kickoff")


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
            servers = subject.find("mcp_server_params") or Input(UNNAMED, "unseen", "mcp_server_params", subject.site)
            subject.attributes["get_mcp_tools"] = Slot("crewai.get_mcp_tools", [servers])

    def identity(self, call: Call) -> Hashable:
        """A decorated method runs once and remembers its result, however often it is called."""
        sites = (*call.stack, call.site)
        for start in reversed(range(len(sites))):
            if self._owner(call, start, *_REMEMBERED):
                return sites[start:]
        return call

    def _owner(self, call: Call, frame: int, *kinds: str) -> Class | None:
        site = (*call.stack, call.site)[frame]
        return next((each.owner for each in self._around(site, *kinds)), None)

    def _around(self, site: Site, *kinds: str) -> list[Function]:
        methods = (each for (_, kind), found in self._methods.items() if kind in kinds for each in found.values())
        return [each for each in methods if self._scene.trace.encloses(each, site)]

    def _class(self, call: Call) -> Class | None:
        return next(filter(None, (self._owner(call, frame, *_KINDS) for frame in range(len(call.stack) + 1))), None)

    def name(self, call: Call) -> str | None:
        return next((each.name for each in self._around(call.site, *_REMEMBERED)), None)

    def expand(self, holder: Call, kind: str, *values: Value | None) -> list[Value]:
        """Some agents, tasks or tools, with `self.agents` and the names that YAML gives made into what they mean."""
        cls = self._class(holder)
        found: list[Value] = []
        for item in shapes.flatten(*values):
            if item.value in self._gathered:
                found += map(self._result, self._methods[self._gathered[item.value]].values())
            elif cls and (method := self._methods[cls, kind].get(literal(item.value) or "")):
                found.append(self._result(method))
            else:
                found.append(item.value)
        return found

    def prepared(self, crew: Call, inputs: Value) -> Value:
        """The inputs, with what `@before_kickoff` methods make of them."""
        cls = self._class(crew)
        if cls is None or not cls.instances:
            return inputs
        for method in list(self._methods[cls, "before_kickoff"].values()):
            given = inputs if shapes.narrow(inputs) else named({})
            callee = Bound(method, (cls.instances[-1],))
            inputs = join([given, self._scene.once((crew, given), callee, [given].copy, method.time).result])
        return inputs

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


def note_unread(call: Call, profile: Profile) -> None:
    """The places, other than `tools`, that an agent or a task can have tools from."""
    toolbox.note_spread(call, "tools", profile)
    config = call.kwargs.get("config")
    if shapes.is_given(config) and not any(type(each) is Map for each in shapes.narrow(config)):
        whose = "its" if call.leaf == "Agent" else "a task's"
        profile.unresolved.append(Step(call.place("config").location, f"{whose} `config`, which could not be read"))
    for key in ("apps", "from_repository"):
        if shapes.flatten(*configured(call, key)):
            profile.unresolved.append(Step(call.place(key).location, f"the tools of its `{key}`"))
