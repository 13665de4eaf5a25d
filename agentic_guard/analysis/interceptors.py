"""Functions that a framework calls before a tool: hooks, callbacks, guardrails and approval predicates."""

from collections.abc import Callable, Sequence

from agentic_guard.analysis.classify import Classifier
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.gates import Gates, approval
from agentic_guard.analysis.provenance import Provenance, Root
from agentic_guard.analysis.scenarios import Intrusion, Naming
from agentic_guard.interpret.logic import Decide, truth
from agentic_guard.interpret.trace import Run, Trace, function_of
from agentic_guard.interpret.values import UNNAMED, Const, Input, Site, Value, options
from agentic_guard.ir import FalseGate, Gate
from agentic_guard.taxonomy import Taxonomy

Proceeds = Callable[[Run, Naming], bool]
"""Whether the tool can still run after the function has done this."""


def unless_raises(run: Run, scenario: Naming) -> bool:
    return run.returns


def unless_true(run: Run, scenario: Naming) -> bool:
    return run.returns and truth(run.result, scenario.decide) is not True


def unless_false(run: Run, scenario: Naming) -> bool:
    return run.returns and truth(run.result, scenario.decide) is not False


def if_none(run: Run, scenario: Naming) -> bool:
    return run.returns and any(type(each) is Const and each.value is None for each in options(run.result))


def calls_back(handler: Value) -> Proceeds:
    """For a wrapper: the tool runs if the function calls the handler that it is given."""
    return lambda run, scenario: any(call.callee is handler for call in run.calls)


class Interceptors:
    def __init__(
        self, trace: Trace, taxonomy: Taxonomy, provenance: Provenance, gates: Gates, classifier: Classifier
    ) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._provenance = provenance
        self._gates = gates
        self._classifier = classifier

    def gate(
        self, tool: Held, callee: Value | None, proceeds: Proceeds, *last: Value, facts: Decide | None = None
    ) -> Gate | None:
        """The gate that the function is for this tool. It is given the model's call, and then `last`."""
        function, roles = function_of(callee), self._classifier.roles(tool)
        if callee is None or function is None or roles.sink is None:
            return None
        args = self._arguments(callee, last)

        def happens(scenario: Naming) -> bool:
            return proceeds(self._trace.call(callee, args, scenario=scenario), scenario)

        def is_dangerous(root: Root) -> bool:
            return root.symbol in args

        if not happens(Naming(tool.name, facts=facts)):
            return Gate("allowlist", f"`{function.name}` never lets it run", function.site.location)
        if asked := self._gates.asks(tool.name, happens, facts):
            return asked
        kind = "shell" if self._taxonomy.mentions(tool.name, "execution") else "send"
        intrusion = Intrusion(
            tool.name,
            self._taxonomy,
            self._provenance,
            is_dangerous,
            kind,
            through_shell=True,
            keys=roles.dangerous,
            facts=facts,
        )
        if not happens(intrusion) and intrusion.checks:
            return Gate("allowlist", f"`{function.name}` holds its argument to an allowlist", function.site.location)
        return None

    def flag(self, tool: Held, value: Value | None, option: str, site: Site) -> Gate | FalseGate | None:
        """What an option such as `needs_approval` comes to: a truth value, or a predicate of the call."""
        function = function_of(value)
        if value is None or function is None:
            return approval(f"`{option}` stops the run for a person", site) if self._gates.is_on(value) else None
        if self.gate(tool, value, unless_true):
            return approval(f"`{option}` stops the run when `{function.name}` says so", site)
        if self.can(tool, value, unless_false):
            return None
        problem = f"`{function.name}` is never true for `{tool.name}`, so `{option}` stops nothing."
        return FalseGate(option, site.location, problem, f"Return `True` from it for `{tool.name}`.", (tool.name,))

    def admits(self, tool: Held, predicate: Value | None) -> bool:
        """Whether a filter that is a function can let the tool through."""
        return predicate is None or function_of(predicate) is None or self.can(tool, predicate, unless_false)

    def can(self, tool: Held, callee: Value, outcome: Proceeds) -> bool:
        """Whether the function can have that outcome for a call of this tool."""
        scenario = Naming(tool.name)
        return outcome(self._trace.call(callee, self._arguments(callee), scenario=scenario), scenario)

    def unheeded(self, tool: Held, callee: Value | None, remedy: str, *last: Value) -> FalseGate | None:
        """For a function that is no gate: the question that it asks about this tool in vain."""
        function = function_of(callee)
        if callee is None or function is None:
            return None
        run = self._trace.call(callee, self._arguments(callee, last), scenario=Naming(tool.name))
        for question in self._gates.questions(run.calls):
            problem = f"`{function.name}` asks a person about `{tool.name}`, but a refusal does not stop the call."
            return FalseGate(function.name, question.site.location, problem, remedy, (tool.name,))
        return None

    def _arguments(self, callee: Value, last: Sequence[Value] = ()) -> list[Value]:
        parameters = self._trace.parameters(callee)
        given = parameters[: len(parameters) - len(last)]
        kinds = ("tool name" if each.name in ("name", "tool_name") else "argument" for each in given)
        return [*(Input(UNNAMED, kind, each.name, each.site) for kind, each in zip(kinds, given, strict=True)), *last]
