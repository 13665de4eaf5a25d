"""Whether code stops an effect, decided by rehearsing it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from agentic_guard.analysis.provenance import Provenance, short
from agentic_guard.analysis.scenarios import SUBMITTED, Naming, Refusal
from agentic_guard.analysis.shapes import field, last_key, mapping
from agentic_guard.interpret.logic import Decide, constants, truth
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.trace import Run, Trace
from agentic_guard.interpret.values import Call, Class, Const, Operation, Site, Symbol, Text, Value, join, options
from agentic_guard.ir import FalseGate, Gate
from agentic_guard.taxonomy import Taxonomy

Rehearse = Callable[[Refusal], bool]
"""Runs some code under a scenario, and says whether the effect can still happen."""


def approval(description: str, site: Site, *, pauses: bool = True) -> Gate:
    return Gate("approval", description, site.location, pauses)


def _is_form(question: Symbol) -> bool:
    return question.leaf.lower().startswith("elicit")


def has_box(trace: Trace, question: Call) -> bool:
    """Whether an elicitation's form has a yes/no field."""
    types: list[Value | None] = []
    for schema in question.arguments if _is_form(question) else ():
        types += (
            [trace.field_type(schema, (name,)) for name in schema.annotations] if type(schema) is Class else [schema]
        )
        types += [kind for _, each in mapping(join(field(schema, "properties"))) for kind in field(each, "type")]
    return any(getattr(each, "name", None) == "builtins.bool" or literal(each) == "boolean" for each in types)


class Gates:
    def __init__(self, trace: Trace, taxonomy: Taxonomy, provenance: Provenance) -> None:
        self._trace = trace
        self._taxonomy = taxonomy
        self._provenance = provenance
        self.resumed_with_text = False
        """Whether the program answers its pauses with a string."""

    def questions(self, calls: Sequence[Call]) -> list[Call]:
        return [call for call in calls if self._taxonomy.approval(call.name)]

    def refusal(self, tool: str | None, facts: Decide | None = None) -> Refusal:
        return Refusal(tool, self._taxonomy, self.resumed_with_text, facts=facts)

    def asks(self, tool: str | None, happens: Rehearse, facts: Decide | None = None) -> Gate | None:
        """The gate, if a person is asked and has an answer that stops the effect."""
        for attempt in self.refusal(tool, facts).attempts():
            if not happens(attempt) and attempt.heeded:
                question = attempt.heeded[0]
                row = self._taxonomy.approval(question.name)
                # A form can also be submitted with its box unticked.
                if (
                    type(question) is Call
                    and has_box(self._trace, question)
                    and happens(replace(attempt, answer=SUBMITTED))
                ):
                    return None
                pauses = row is not None and (row.answer == "any" or _is_form(question))
                assert question.site
                return approval(f"`{short(question)}` asks a person first", question.site, pauses=pauses)
        return None

    def why_not(self, tool: str, run: Run, effect: Call | None) -> FalseGate | None:
        """What is wrong with a question that does not stop the effect."""
        questions = self.questions(run.calls)
        if not questions:
            return None
        question, name = questions[0], short(questions[0])
        if effect and effect in run.calls and run.calls.index(effect) < run.calls.index(question):
            problem = f"`{tool}` acts before `{name}` asks, so the answer comes too late."
            return FalseGate(name, question.site.location, problem, f"Move `{name}` above the effect.", (tool,))
        caught = [each for call in run.calls for each in call.conditions if _is_handler(each.test)]
        tested = any(
            self.refusal(tool).question(part)
            for call in run.calls
            for each in call.conditions
            for part in _tested(each.test)
        )
        problem = (
            f"`{tool}` goes on whatever `{name}` returns."
            if not tested and not caught
            else f"A refusal at `{name}` does not stop `{tool}`: some path goes on to the effect."
        )
        remedy = 'Return unless the answer equals an explicit yes, such as `answer == "yes"`, outside any `try` block.'
        if _is_form(question):
            remedy = 'Return unless `action == "accept"` and the form\'s yes/no field is true.'
        return FalseGate(name, question.site.location, problem, remedy, (tool,))

    def is_automatic(self, grant: Call, starts: Sequence[Call], *answers: Value, steps: Sequence[Call] = ()) -> bool:
        """Whether the code that started a run also approves its pause, with no person's word in between.

        A person has a say through one of the `answers`, or by deciding whether the grant or one of `steps` happens.
        """
        together = [start for start in starts if start.entry is grant.entry]
        if not together or all(_other_cell(start, grant) for start in together):
            return False
        if any(each.outcome and self._fixes_recipient(each.test) for each in grant.conditions):
            return False
        conditions = (each for call in (grant, *steps) for each in call.conditions)
        tested = [part for each in conditions if each not in together[0].conditions for part in _tested(each.test)]
        parts = [part for answer in answers for part in self._provenance.parts(answer, Text)]
        tested += [inner for part in parts if type(part) is Operation for inner in _tested(part)]
        said = [str(part.value) for part in parts if type(part) is Const and part.value is not None]
        if said and not any(self._taxonomy.mentions(word, "consent") for word in said):
            return False  # Code that always refuses lets nothing through.
        if any(map(_is_choice, parts)) or any(self.refusal(None).question(value) for value in tested):
            return False
        roots = (root for value in (*answers, *tested) for root in self._provenance.origins(value))
        given = {
            root.symbol for start in together for each in start.arguments for root in self._provenance.origins(each)
        }
        return not any(root.kind in ("remote", "local", "unseen") and root.symbol not in given for root in roots)

    def _fixes_recipient(self, test: Value) -> bool:
        """Whether a test holds only for a recipient that the code lists."""
        if type(test) is not Operation:
            return False
        if test.operator == "and":
            return any(map(self._fixes_recipient, test.operands))
        if test.operator not in ("==", "in"):
            return False
        subject, allowed = test.operands
        is_listed = bool(literal(allowed) or constants(allowed))
        return is_listed and self._taxonomy.names_recipient(str(last_key(subject)))

    @staticmethod
    def truth(value: Value, scenario: Naming) -> bool | None:
        """What a comparison comes to under a scenario; None for any other value."""
        return truth(value, scenario.decide) if type(value) is Operation else None

    def is_on(self, flag: Value | None) -> bool:
        """Whether an option is true when every switch that could skip an approval has its default."""
        return flag is not None and truth(flag, self.refusal(None).decide) is True


def _is_handler(test: Value) -> bool:
    return type(test) is Operation and test.operator == "except"


def _is_choice(value: Value) -> bool:
    """As in `"approve" if agreed else "reject"`."""
    return len({each.value for each in options(value) if type(each) is Const}) > 1


def _tested(test: Value, depth: int = 6) -> list[Value]:
    found: list[Value] = []
    for each in options(test):
        inner = each.operands if type(each) is Operation and depth else ()
        found += [part for operand in inner for part in _tested(operand, depth - 1)] or [each]
    return found


def _other_cell(start: Call, grant: Call) -> bool:
    """A person who runs a notebook's next cell has seen the pause."""
    return (start.stack or (start.site,))[0].unit is not (grant.stack or (grant.site,))[0].unit
