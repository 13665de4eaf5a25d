"""The objects that frameworks hand to tools and prompts: a run's dependencies, typed by their annotation."""

from agentic_guard.analysis.shapes import at
from agentic_guard.interpret.annotations import alternatives, class_of, library_name
from agentic_guard.interpret.trace import Parameter, Trace
from agentic_guard.interpret.values import Instance, Member, Slot, Symbol, Value


def annotated(parameter: Parameter, *types: str) -> bool:
    return any(isinstance(each, Symbol) and each.leaf in types for each in alternatives(parameter.annotation))


def type_argument(parameter: Parameter) -> Value | None:
    """The `Deps` of `RunContext[Deps]`."""
    return next((each.index for each in alternatives(parameter.annotation) if type(each) is Member), None)


def stand_in(trace: Trace, annotation: Value | None, given: Value) -> Value:
    """An object of that type that holds whatever `given` turns out to. Its methods can be followed before then."""
    cls = class_of(annotation)
    if cls is None:
        return Slot(library_name(annotation), [given], annotation)
    instance = Instance(cls, cls.site)
    for name in cls.annotations:
        declared = trace.field_type(cls, (name,))
        instance.fields[name] = Slot(library_name(declared), [at(given, name)], declared)
    return instance if cls.annotations else Slot(library_name(None), [given], annotation)
