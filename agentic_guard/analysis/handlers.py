"""Calling the functions that web, UI and command-line libraries are given, with a user's text as arguments."""

from agentic_guard.analysis.provenance import Provenance, short
from agentic_guard.analysis.shapes import flatten
from agentic_guard.interpret.annotations import metadata
from agentic_guard.interpret.objects import position
from agentic_guard.interpret.spelling import literal, literals
from agentic_guard.interpret.trace import Parameter, Trace, function_of
from agentic_guard.interpret.values import (
    UNNAMED,
    Call,
    Const,
    Input,
    Seq,
    Slot,
    Symbol,
    Unknown,
    Value,
    join,
    member,
    options,
)
from agentic_guard.taxonomy import InputRow, Taxonomy


class Handlers:
    def __init__(self, trace: Trace, taxonomy: Taxonomy, provenance: Provenance) -> None:
        self._provenance = provenance
        self._textless: set[str] = set()
        """The command-line options that hold a number, a switch or one of some choices."""
        self._trace = trace
        self._taxonomy = taxonomy
        self._waiting: list[tuple[Call, Value, InputRow]] = []
        self._shown: dict[Value, Slot] = {}
        """What handlers have put into each component of a user interface."""

    def see(self, call: Call) -> None:
        if call.leaf in ("add_argument", "option", "argument") and _is_textless(call):
            self._textless.update(
                each.lstrip("-").replace("-", "_") for each in literals(join([*call.args, call.kwargs.get("dest")]))
            )
        elif call.leaf == "parse_args":
            for name in sorted(self._textless):
                self._provenance.stands_for(member(call, name))
        row = self._taxonomy.input(call.name)
        if row and row.via == "handler":
            self._waiting += [(call, each, row) for each in call.arguments if function_of(each)]

    def run_next(self) -> bool:
        if not self._waiting:
            return False
        # Those that take nothing set things up for the others.
        index = next((at for at, each in enumerate(self._waiting) if not self._trace.parameters(each[1])), 0)
        call, handler, row = self._waiting.pop(index)
        components = (
            [item.value for item in flatten(call.argument("inputs", 1))] if call.argument(0, "fn") is handler else []
        )
        parameters = self._trace.parameters(handler)
        if components:
            labels = [each.name for each in parameters] + ["input"] * len(components)
            args = [self._content(each, label, call, row) for each, label in zip(components, labels, strict=False)]
            run = self._trace.call(handler, args, time=call.time)
        else:
            kwargs = {each.name: self._argument(each, call, row) for each in parameters}
            run = self._trace.call(handler, (), kwargs, time=call.time)
        outputs = flatten(call.argument("outputs", 2))
        for index, output in enumerate(outputs):
            results = [each for result in options(run.result) for each in _yielded(result)]
            self._slot(output.value).values += [position(each, index) if len(outputs) > 1 else each for each in results]
        return True

    def _slot(self, component: Value) -> Slot:
        return self._shown.setdefault(component, Slot(UNNAMED))

    def _content(self, component: Value, label: str, call: Call, row: InputRow) -> Value:
        if type(component) is not Call:
            typed = type(component) is not Const or "text" in str(component.value) or "file" in str(component.value)
            return (
                Input(UNNAMED, row.user, f"`{label}` of `{short(call)}`", call.site)
                if typed
                else Unknown(UNNAMED, "a choice")
            )
        if self._taxonomy.input(component.name):
            return Input(UNNAMED, row.user, f"`{label}` from `{short(component)}`", component.site)
        slot = self._slot(component)
        initial = component.argument(0, "value") if component.leaf == "State" else None
        return join([initial, *slot.values, slot])

    def _argument(self, parameter: Parameter, call: Call, row: InputRow) -> Value:
        for marker in (*options(parameter.default), *metadata(parameter.annotation)):
            if type(marker) is Call and marker.leaf in ("Depends", "Security"):
                provided = self._trace.call(marker.argument(0, "dependency") or marker).result
                return join(_yielded(provided)) if options(provided) else parameter.input("unseen")
            if isinstance(marker, Symbol) and marker.leaf == "Progress":
                return marker
        if row.user == "local" and parameter.name in self._textless:
            return Unknown(UNNAMED, "a choice")
        kind = "source" if self._receives_mail(call) else row.user
        return parameter.input(kind, f"`{parameter.name}` of a `{short(call)}` handler")

    def _receives_mail(self, call: Call) -> bool:
        """A webhook for mail or tickets gets what a third party wrote, where a chat route gets its own user's text."""
        route = call.callee.argument(0) if type(call.callee) is Call else call.argument(0)
        functions = filter(None, map(function_of, call.arguments))
        name = " ".join([literal(route) or "", *(each.name for each in functions)])
        return self._taxonomy.mentions(name, "inbound") and self._taxonomy.mentions(name, "correspondent")


def _is_textless(option: Call) -> bool:
    kind = getattr(option.kwargs.get("type"), "leaf", "")
    is_switch = "is_flag" in option.kwargs or literal(option.kwargs.get("action")) in (
        "store_true",
        "store_false",
        "count",
    )
    return is_switch or "choices" in option.kwargs or kind in ("int", "float", "Choice", "IntRange")


def _yielded(result: Value) -> list[Value]:
    """What a generator yields, or else the result itself."""
    return (
        [each for item in result.items for each in options(item)]
        if type(result) is Seq and result.generator
        else [result]
    )
