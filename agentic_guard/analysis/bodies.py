"""Running a tool's function as the model would call it, and finding what stands between it and its effects."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from msgspec.structs import replace

from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.effects import Effect, Effects, as_low
from agentic_guard.analysis.gates import Gates
from agentic_guard.analysis.provenance import Provenance, Root
from agentic_guard.analysis.scenarios import Intrusion, Naming
from agentic_guard.analysis.shapes import field as field_of
from agentic_guard.interpret.machine import Names, Scenario
from agentic_guard.interpret.trace import Run, Trace, function_of
from agentic_guard.interpret.values import Bound, Call, Input, Site, Slot, Value, options
from agentic_guard.ir import FalseGate, Gate
from agentic_guard.taxonomy import Taxonomy


@dataclass(slots=True, eq=False)
class Body:
    callee: Value
    tool: str
    arguments: Names = field(default_factory=dict)
    run: Run = field(init=False)
    effects: list[Effect] = field(default_factory=list)

    def owns(self, root: Root) -> bool:
        return root.kind == "argument" and isinstance(root.symbol, Input) and root.symbol.owner is self

    @property
    def has_context(self) -> bool:
        """Whether it is handed the run's own typed state to keep things in."""
        given = self.arguments.values()
        return any(type(each) is Slot for value in given for each in (value, *field_of(value, "context")))

    @property
    def parameters(self) -> list[Input]:
        """Those that the model fills."""
        return [each for each in self.arguments.values() if type(each) is Input and each.kind == "argument"]


def _same(one: Call, other: Call) -> bool:
    return one.site.node is other.site.node and one.stack == other.stack


class Bodies:
    def __init__(
        self, trace: Trace, taxonomy: Taxonomy, provenance: Provenance, gates: Gates, catch_up: Callable[[], None]
    ) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._provenance = provenance
        self._gates = gates
        self._catch_up = catch_up
        self._known: dict[Hashable, Body] = {}
        self._intrusions: dict[Hashable, tuple[Intrusion, Run]] = {}
        """The effects of one body mostly share their arguments, and so their rehearsal."""
        self._rehearsals: dict[Hashable, tuple[Naming, Run]] = {}

    def forget(self) -> None:
        self._intrusions.clear()
        self._rehearsals.clear()

    def of(self, tool: Held) -> Body | None:
        function = function_of(tool.body)
        if tool.body is None or function is None:
            return None
        key = (function, tool.name, *(tool.body.args if type(tool.body) is Bound else ()))
        if key not in self._known:
            body = self._known[key] = Body(tool.body, tool.name)
            for parameter in self._trace.parameters(tool.body):
                injected = tool.injected(parameter) if tool.injected else None
                body.arguments[parameter.name] = injected or parameter.input("argument", owner=body)
                for part in self._provenance.parts(injected, Slot):
                    if type(part) is Input and part.kind in ("state", "argument"):
                        part.owner = body
            if (function.wrapped or function).node.args.kwarg:
                body.arguments["**"] = Input("?", "argument", "kwargs", function.site, owner=body)
            body.run = self._call(body)
            self._catch_up()
            body.effects = [self._narrowed(body, each) for each in self.reader(body).all()]
        return self._known[key]

    def reader(self, body: Body) -> Effects:
        def is_model(root: Root) -> bool:
            return body.owns(root) or root.kind == "model"

        return Effects(self._provenance, self._taxonomy, body.run.calls, is_model)

    def _call(self, body: Body, scenario: Scenario | None = None) -> Run:
        function = function_of(body.callee)
        return self._trace.call(
            body.callee, (), body.arguments, time=function.time if function else None, scenario=scenario
        )

    def _reaches(self, body: Body, call: Call, scenario: Naming) -> bool:
        if (key := (body, scenario.manner)) not in self._rehearsals:
            self._rehearsals[key] = (own := scenario.fresh()), self._call(body, own)
        noted, run = self._rehearsals[key]
        scenario.absorb(noted)
        return any(_same(call, each) for each in run.calls)

    def _narrowed(self, body: Body, effect: Effect) -> Effect:
        if effect.kind == "code" and not self.allowlist(body, effect) and self.allowlist(body, effect, any_check=True):
            return as_low(effect, "behind a check of its characters")
        return effect

    def allowlist(self, body: Body, effect: Effect, *, any_check: bool = False) -> Gate | None:
        """The check in code that keeps a model-chosen value from the effect."""
        if not effect.chosen:
            return None

        def is_chosen(root: Root) -> bool:
            return any(map(root.overlaps, effect.chosen))

        def carries(call: Call) -> bool:
            return any(any(map(is_chosen, self._provenance.origins(each))) for each in (call.callee, *call.arguments))

        manner = effect.kind, effect.through_shell, any_check
        key = body, frozenset((root.symbol, root.label) for root in effect.chosen), manner
        if key not in self._intrusions:
            scenario = Intrusion(body.tool, self._taxonomy, self._provenance, is_chosen, *manner)
            self._intrusions[key] = scenario, self._call(body, scenario)
        scenario, run = self._intrusions[key]
        reached = [each for each in run.calls if _same(effect.call, each)]
        # A check may also let the call go ahead, with a value of the code's own in place of the model's.
        is_replaced = scenario.checks and carries(effect.call) and not any(map(carries, reached))
        if (reached and not is_replaced) or not self._reaches(body, effect.call, Naming(body.tool)):
            return None
        site = next(filter(None, scenario.checks), effect.call.site)
        return Gate("allowlist", f"code holds `{effect.chosen[0].label}` to an allowlist", site.location)

    def gate(self, body: Body, effect: Effect) -> Gate | None:
        asked = self._asks(body) and self._gates.asks(body.tool, lambda each: self._reaches(body, effect.call, each))
        return asked or self.allowlist(body, effect)

    def _asks(self, body: Body) -> bool:
        """Whether it has a question, or is handed an object in which the framework may have put an answer."""
        return bool(self._gates.questions(body.run.calls)) or len(body.parameters) < len(body.arguments)

    def acts(self, tool: Held) -> bool:
        body = self.of(tool)
        return body is not None and any(each.level for each in body.effects)

    def stub_gate(self, body: Body, recipients: tuple[Root, ...]) -> Gate | None:
        """The same for a body with no call that we know: what stands for the effect is what it does last."""
        marks = self._marks(body, body.run)

        def happens(scenario: Scenario) -> bool:
            run = self._call(body, scenario)
            if marks:
                return marks[-1] in self._marks(body, run)
            return run.returns and len(options(run.result)) >= len(options(body.run.result))

        if self._asks(body) and (asked := self._gates.asks(body.tool, happens)):
            return asked
        scenario = Intrusion(
            body.tool, self._taxonomy, self._provenance, lambda root: any(map(root.overlaps, recipients)), "send"
        )
        if recipients and not happens(scenario) and scenario.checks:
            site = next(filter(None, scenario.checks), recipients[0].site)
            return Gate("allowlist", f"code holds `{recipients[0].label}` to an allowlist", site.location)
        return None

    def _marks(self, body: Body, run: Run) -> list[Site]:
        """Where a stub keeps or uses its arguments."""
        reader = self.reader(body)
        kept = [store.site for store in run.stores if reader.chosen(store.value)]
        asked = next((index for index, call in enumerate(run.calls) if self._taxonomy.approval(call.name)), -1)
        used = [call.site for call in run.calls[asked + 1 :] if reader.chosen(*call.arguments) and not call.members]
        return kept or used

    def false_gate(self, body: Body, effect: Effect | None) -> FalseGate | None:
        handed = [each for each in body.arguments.values() if type(each) is Call]
        run = replace(body.run, calls=[*handed, *body.run.calls])
        if found := self._gates.why_not(body.tool, run, effect.call if effect else None):
            return found
        flag = next((each for each in body.parameters if self._taxonomy.mentions(each.label, "confirmation")), None)
        if flag is None:
            return None
        problem = f"The model fills `{flag.label}` itself, so injected text can confirm its own call of `{body.tool}`."
        remedy = "Ask a person in code, or use the framework's approval option."
        return FalseGate(flag.label, flag.site.location, problem, remedy, (body.tool,))
