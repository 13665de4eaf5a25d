"""The assumptions under which code is rehearsed: the model obeys an injection, and the person refuses."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from agentic_guard.analysis.provenance import Provenance, Root
from agentic_guard.analysis.shapes import access, chain, last_key, narrow
from agentic_guard.interpret import logic
from agentic_guard.interpret.logic import Decide
from agentic_guard.interpret.spelling import HOLE, literals, spell
from agentic_guard.interpret.values import (
    UNNAMED,
    Call,
    Const,
    Input,
    Map,
    Member,
    OneOf,
    Operation,
    Seq,
    Site,
    Text,
    Unknown,
    Value,
    options,
)
from agentic_guard.taxonomy import Taxonomy

Question = Call | Member
"""A call that waits for a person, or the field in which a framework hands over the answer."""

SUBMITTED = "accept"
"""The action of an elicitation whose form came back, whatever it says."""

_NAME_KEYS = frozenset(["name", "tool_name", "__name__"])
_TIDYING = frozenset(["lower", "upper", "strip", "casefold", "str"])
_AFFIXES = frozenset(["startswith", "endswith"])
_SHAPE_CHECKS = frozenset(
    ["fullmatch", "match", "isalnum", "isalpha", "isdigit", "isidentifier", "is_relative_to", "issubset"]
)
_ENVIRONMENT = frozenset(["os.getenv", "os.environ.get"])
_MAX_ANSWERS = 6
_MAX_PARTS = 100


def comparison(test: Value) -> tuple[str, Value, Value] | None:
    """A test as operator and operands, with `x.startswith(y)` written the same way."""
    if type(test) is Operation and len(test.operands) == 2:
        left, right = test.operands
        swap = test.operator == "==" and type(left) is Const
        return (test.operator, right, left) if swap else (test.operator, left, right)
    if type(test) is Call and test.leaf in _AFFIXES and test.receiver and test.args:
        return test.leaf, test.receiver, test.args[0]
    return None


def untidied(value: Value) -> Value:
    while True:
        if type(value) is Call and value.leaf in _TIDYING:
            value = value.args[0] if value.leaf == "str" and value.args else value.callee
            value = getattr(value, "parent", value) if last_key(value) in _TIDYING else value
        elif type(value) is Text and len(value.parts) == 1:
            value = value.parts[0]
        else:
            return value


@dataclass
class Naming:
    """The tool in question is called `tool`."""

    tool: str | None
    facts: Decide | None = field(default=None, kw_only=True)
    """What the framework knows of its own objects."""
    was_named: bool = field(default=False, kw_only=True)
    """Whether the code has looked at the tool's name. Until then it runs alike for every tool."""

    @property
    def manner(self) -> Hashable:
        """All that decides a rehearsal, but for the tool's name."""
        return None

    def fresh(self) -> "Naming":
        """The same assumptions, with nothing noted yet."""
        return replace(self, was_named=False)

    def absorb(self, other: "Naming") -> None:
        """Note what a rehearsal under the same assumptions noted, in place of repeating it."""

    def decide(self, test: Value) -> bool | None:
        found = comparison(test)
        if found is None:
            return self.facts(test) if self.facts else None
        operator, left, right = found
        lefts, rights = self.texts(left), self.texts(right)
        if not lefts or not rights:
            return None
        if operator == "in" and any(type(each) in (Seq, Map) for each in narrow(right)):
            return logic.agree(each in rights for each in lefts)
        if operator in _AFFIXES:
            return logic.agree(getattr(each, operator)(tuple(rights)) for each in lefts)
        if operator in ("==", "in"):
            return logic.agree(logic.COMPARISONS[operator](one, other) for one in lefts for other in rights)
        return None

    def stops(self, call: Call) -> bool:
        return False

    def texts(self, value: Value) -> list[str] | None:
        """The strings that a value or its members can be, if all are known."""
        found: list[str] = []
        for each in narrow(value):
            members = logic.constants(each) if type(each) in (Seq, Map) else None
            if members is not None:
                found += map(str, members)
            elif type(each) is Const:
                found += [] if each.value in (None, "") and len(options(value)) > 1 else [str(each.value)]
            elif (text := self.text(untidied(each))) is not None:
                found.append(text)
            else:
                return None
        return found

    def text(self, value: Value) -> str | None:
        is_name = last_key(value) in _NAME_KEYS or (type(value) is Input and value.kind == "tool name")
        self.was_named |= is_name
        return self.tool if is_name else None


@dataclass
class Refusal(Naming):
    """Whoever is asked gives `answer`, and every flag that could skip the question has its default."""

    taxonomy: Taxonomy
    resumed_with_text: bool = False
    answer: Hashable = HOLE
    """By default, something that the code tests for nowhere."""
    heeded: list[Question] = field(default_factory=list)
    """The questions whose answers decided something."""
    expected: dict[Hashable, None] = field(default_factory=dict)

    @property
    def manner(self) -> Hashable:
        return self.resumed_with_text, type(self.answer), self.answer

    def fresh(self) -> "Refusal":
        return replace(self, was_named=False, heeded=[], expected={})

    def absorb(self, other: Naming) -> None:
        assert isinstance(other, Refusal)
        self.heeded += other.heeded
        self.expected |= other.expected

    def attempts(self) -> Iterator["Refusal"]:
        """This refusal, and then one for each other answer that the code turned out to know."""
        yield self
        refusals = [each for each in self.expected if not self.taxonomy.mentions(str(each), "consent")]
        for answer in refusals[:_MAX_ANSWERS]:
            yield Refusal(self.tool, self.taxonomy, self.resumed_with_text, answer, facts=self.facts)

    def decide(self, test: Value) -> bool | None:
        if type(test) is Const:
            return bool(test.value) if isinstance(test.value, bool | None) else None
        if type(test) is Seq and not test.items:
            return False
        found = comparison(test)
        if found is None:
            return self._bare(test)
        operator, left, right = found
        for subject, other in ((left, right), (right, left)):
            members = logic.constants(other) or [each.value for each in options(other) if type(each) is Const]
            question = self.question(subject) or self._interpreted(subject, members)
            if question and operator in ("==", "in", *_AFFIXES):
                if not members or members == [None]:
                    return None
                self.expected.update(dict.fromkeys(members))
                self.heeded.append(question)
                return self.answer in members
        return super().decide(test)

    def _bare(self, test: Value) -> bool | None:
        if (question := self.question(test)) and (row := self.taxonomy.approval(question.name)):
            whole = untidied(test) is question
            if whole and (row.answer == "text" or (row.answer == "any" and self.resumed_with_text)):
                return True  # "no" is as true as "yes".
            self.heeded.append(question)
            # A reply is there even when it says no: `if reply and reply["ok"]` turns on the second test.
            return False
        if type(test) is Call and test.leaf == "isinstance" and len(test.args) == 2:
            question, kind = self.question(test.args[0]), getattr(test.args[1], "leaf", "")
            if question and self.taxonomy.mentions(kind, "consent"):  # `AcceptedElicitation`
                self.heeded.append(question)
                return self.answer == SUBMITTED
        if isinstance(test, Call) and test.name in _ENVIRONMENT and self._is_bypass(spell(test.argument(0))):
            return bool(self.text(test))
        if self._is_bypass(str(last_key(test) or "")) or (type(test) is Input and self._is_bypass(test.label)):
            chosen = any(type(link) is Input and link.kind == "argument" for link in chain(test))
            return None if chosen else False
        return super().decide(test)

    def _is_bypass(self, name: str) -> bool:
        return self.taxonomy.mentions(name, "bypass")

    def text(self, value: Value) -> str | None:
        if type(value) is Call and value.name in _ENVIRONMENT:
            return spell(value.argument(1, "default")).replace(HOLE, "")
        return super().text(value)

    def question(self, value: Value, depth: int = 4) -> Question | None:
        """The call to a person that a value is the answer to, or part of."""
        for each in options(value):
            for link in chain(untidied(each)):
                if isinstance(link, Call | Member) and link.site and self.taxonomy.approval(link.name):
                    return link
                inner = link.operands if type(link) is Unknown else link.args if type(link) is Call else ()
                passes = depth and link.leaf not in ("isinstance", "hasattr", "len") and not access(link)
                if passes and (found := next(filter(None, (self.question(one, depth - 1) for one in inner)), None)):
                    return found
        return None

    def _interpreted(self, verdict: Value, members: list[Hashable]) -> Call | None:
        """The pause whose answer a model has read and turned into a yes or a no."""
        if not any(self.taxonomy.mentions(each, "consent") for each in members if isinstance(each, str)):
            return None
        parts: list[Value] = [link for each in options(verdict) for link in chain(untidied(each))]
        for part in islice(parts, _MAX_PARTS):
            if type(part) is Call and (row := self.taxonomy.approval(part.name)) and row.answer == "any":
                return part
            parts += _contents(part)
        return None

    def stops(self, call: Call) -> bool:
        row = self.taxonomy.approval(call.name)
        if row and row.answer == "raises":
            self.heeded.append(call)
        return bool(row and row.answer == "raises")


@dataclass
class Intrusion(Naming):
    """The model gives the dangerous argument a value that is on no list in the code."""

    taxonomy: Taxonomy
    provenance: Provenance
    is_dangerous: Callable[[Root], bool]
    kind: str
    """The effect's kind."""
    through_shell: bool = False
    any_check: bool = False
    """Count checks of the value's shape too, which narrow it without fixing it."""
    keys: tuple[str, ...] | None = None
    """Where the code is handed the whole call, the keys of its dangerous arguments; empty if any may be."""
    checks: list[Site | None] = field(default_factory=list)

    def decide(self, test: Value) -> bool | None:
        named = super().decide(test)
        if named is not None and (self.keys is not None or not self._dangerous(*(comparison(test) or ())[1:])):
            return named
        if self._fails(test):
            self.checks.append(next((link.site for link in chain(test) if type(link) is Call), None))
            return False
        # `".." in path` is the one denylist that does its job.
        found = comparison(test)
        if self.any_check and found and found[0] == "in" and spell(found[1]) in ("..", "/"):
            return self._dangerous(found[2]) or None
        return None

    def _dangerous(self, *values: Value | None) -> bool:
        return any(self.is_dangerous(root) for value in values for root in self.provenance.origins(value))

    def _fails(self, test: Value) -> bool:
        found = comparison(test)
        if found is None:
            shaped = self.any_check and type(test) is Call and test.leaf in _SHAPE_CHECKS
            return shaped and self._dangerous(test)
        operator, subject, allowed = found
        if self.keys and not any(
            str(last_key(part) or getattr(part, "label", "")) in self.keys for part in self.provenance.parts(subject)
        ):
            return False
        if self.any_check and operator == "in" and last_key(allowed) == "parents":
            return self._dangerous(allowed)
        if operator == "<=" and self.any_check:  # `set(text) <= ALLOWED`
            return type(subject) is Seq and self._dangerous(subject)
        if operator not in ("==", "in", *_AFFIXES) or not self._dangerous(subject) or self._dangerous(allowed):
            return False
        if any(type(link) is Call and not _only_reshapes(link) for link in chain(untidied(subject))):
            return False  # The status of a request that was made with it says nothing about it.
        members = literals(allowed) or [str(each) for each in logic.constants(allowed) or ()]
        whole = type(untidied(subject)) is Input or type(last_key(untidied(subject))) is str
        if self.kind in ("shell", "code"):
            if any(self.taxonomy.mentions(each.split(" ")[0], "interpreter") for each in members):
                return False
            if not whole or operator in _AFFIXES:  # `ls; rm -r ~` starts with `ls` too.
                return self.any_check if self.kind == "code" else not self.through_shell
        if self.kind in ("read", "write", "delete") and operator == "startswith":
            return self.any_check and any(map(_resolves, self.provenance.parts(subject)))
        if self.kind in ("read", "write", "delete") and last_key(untidied(subject)) == "suffix":
            return False
        if operator in _AFFIXES:
            return self.kind in ("send", "fetch", "post", "shell") and not all(
                each.endswith(("//", "http")) for each in members or ["."]
            )
        if self.kind == "sql" and not whole:
            return False
        if (type(allowed) is Const and allowed.value is None) or last_key(subject) == "scheme":
            return False
        fixed = not self.provenance.origins(allowed)
        return fixed or self.any_check

    def stops(self, call: Call) -> bool:
        # `path.relative_to(root)` raises for a path outside it.
        stops = self.any_check and call.leaf == "relative_to" and self._dangerous(call.receiver)
        self.checks += [call.site] * stops
        return stops


def _contents(value: Value) -> Iterable[Value]:
    match value:
        case Call():
            return value.arguments
        case Seq():
            return value.items
        case Map():
            return value.entries.values()
        case Text():
            return value.parts
    return options(value) if type(value) is OneOf else ()


def _only_reshapes(call: Call) -> bool:
    pure = ("builtins", "urllib", "os", "pathlib", "shlex", "re", "json", "email", "tldextract", "yarl", UNNAMED)
    return call.package in pure or call.leaf in ("URL", "get") or hasattr(str, call.leaf)


def _resolves(value: Value) -> bool:
    return type(value) is Call and value.leaf in ("resolve", "realpath", "abspath", "normpath")
