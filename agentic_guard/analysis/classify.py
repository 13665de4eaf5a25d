"""What a tool can do. The strongest evidence wins: the project's taxonomy, a library's row, the body, the name."""

from dataclasses import dataclass, field, replace
from sys import stdlib_module_names

from agentic_guard.analysis.bodies import Bodies, Body
from agentic_guard.analysis.drafts import Held
from agentic_guard.analysis.effects import Effect
from agentic_guard.analysis.provenance import Provenance, short
from agentic_guard.analysis.shapes import calls_in
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.values import Call
from agentic_guard.ir import Confidence, Evidence, FalseGate, Gate, Hazard, Severity, Sink
from agentic_guard.taxonomy import Taxonomy, ToolsRow, Verdict

_DECISIVE = frozenset(["shell", "code", "deserialize", "sandbox", "send"])
"""Effects that say all there is to say. A write or a POST may be any business action, which the name tells."""


@dataclass(slots=True)
class Roles:
    source: Evidence | None = None
    private: Evidence | None = None
    sink: Sink | None = None
    outlet: Evidence | None = None
    harmless: Evidence | None = None
    gate: Gate | None = None
    false_gate: FalseGate | None = None
    hazards: list[Hazard] = field(default_factory=list)
    body: Body | None = None
    dangerous: tuple[str, ...] = ()
    """The parameters that decide what the sink does, where that is known."""


def _seen(effect: Effect) -> Evidence:
    return Evidence("body", effect.description, Confidence.HIGH, effect.call.site.location)


def _is_plain(call: Call) -> bool:
    """A call of the standard library, or of a string's or a dict's own method."""
    return call.package in stdlib_module_names or hasattr(str, call.leaf) or hasattr(dict, call.leaf)


def _rank(effect: Effect) -> int:
    return effect.level.rank if effect.level else -1


class Classifier:
    def __init__(self, taxonomy: Taxonomy, provenance: Provenance, bodies: Bodies) -> None:
        self._taxonomy = taxonomy
        self._provenance = provenance
        self._bodies = bodies
        self._known: dict[Body, Roles] = {}

    def forget(self) -> None:
        self._known.clear()
        self._bodies.forget()

    def roles(self, tool: Held) -> Roles:
        if tool.effect and tool.effect.level:
            return Roles(sink=Sink(tool.effect.level, _seen(tool.effect)))
        # A prefix that a framework or a server's key adds says nothing of the tool.
        own = tool.listed_as or tool.name
        verdict = (None if tool.name.endswith(own) else self._taxonomy.classify(tool.name)) or self._taxonomy.classify(
            own
        )
        body = self._bodies.of(tool)
        if tool.inert:
            return Roles(harmless=Evidence("library", "it does nothing by itself", Confidence.HIGH), body=body)
        if tool.row and not (verdict and verdict.project):
            return self._from_row(tool, tool.row, body)
        if body is None:
            return self._from_words(tool, verdict)
        if body not in self._known:
            self._known[body] = self._from_body(tool, body, verdict)
        return self._known[body]

    def _from_row(self, tool: Held, row: ToolsRow, body: Body | None) -> Roles:
        maker = next(
            (f"`{call.leaf}`" for call in calls_in(tool.definition) if self._taxonomy.library(call.name)), None
        )
        known = f"it is a tool of `{tool.bundle}`" if tool.bundle else f"it comes from {maker or 'a known library'}"
        known = "nothing but the server's name is known" if tool.confidence is Confidence.LOW else known
        basis = "project" if self._taxonomy.is_project(row) else "library"
        evidence = Evidence(basis, f"{known} ({row.rationale})" if row.rationale else known, tool.confidence)  # type: ignore[arg-type]
        roles, name = Roles(body=body), tool.listed_as or tool.name
        roles.source = evidence if name in row.sources else None
        roles.private = evidence if name in row.private else None
        roles.outlet = evidence if name in row.outlets else None
        roles.harmless = evidence if name in row.harmless else None
        if name in row.sinks:
            roles.sink = Sink(min(Severity(row.sinks[name]), tool.ceiling, key=lambda each: each.rank), evidence)
        if roles.sink and body and (effects := [each for each in body.effects if each.level]):
            # The library hands the model's request to a function of the project, which has the last word.
            gates = [self._bodies.gate(body, each) for each in effects if not each.incidental]
            roles.gate = gates[0] if gates and all(gates) else None
            if (worst := max(effects, key=_rank)).kind == "sandbox":
                roles.sink = Sink(Severity.MEDIUM, _seen(worst))
        return roles

    def _from_words(self, tool: Held, verdict: Verdict | None) -> Roles:
        if verdict:
            confidence = Confidence.HIGH if verdict.project else Confidence.MEDIUM
            evidence = Evidence("project" if verdict.project else "name", verdict.reason, confidence)
        elif verdict := self._taxonomy.classify_description(tool.description):
            evidence = Evidence("description", verdict.reason, Confidence.LOW)
            verdict = replace(verdict, sink=None) if self._taxonomy.reads(tool.name) else verdict
        else:
            return Roles()
        fetches = verdict.source and self._taxonomy.mentions(tool.name, "address")
        return Roles(
            source=evidence if verdict.source else None,
            private=evidence if verdict.private else None,
            sink=Sink(verdict.sink, evidence) if verdict.sink else None,
            outlet=evidence if fetches else None,
            harmless=evidence if verdict.harmless else None,
        )

    def _from_body(self, tool: Held, body: Body, verdict: Verdict | None) -> Roles:
        roles = self._from_words(tool, verdict)
        roles.body = body
        verdict = verdict or self._taxonomy.classify_description(tool.description)
        declared = bool(verdict and verdict.project)
        if declared and roles.harmless:
            return roles
        effects = self._changes(tool, body, roles)
        announced = roles.sink or self._taxonomy.classify_description(tool.description)
        if not declared:
            self._read(tool, body, roles)
        open_effects = [each for each in effects if not self._bodies.gate(body, each)]
        if effects:
            # A file that the code names is more likely a cache or a token than the point of the tool.
            worst = max(open_effects or effects, key=lambda e: (_rank(e), not (e.incidental and e.kind == "write")))
            roles.sink = roles.sink if declared and roles.sink else self._sink(worst, body, roles.sink, verdict)
            roles.gate = None if open_effects else self._bodies.gate(body, worst)
            roles.dangerous = tuple(root.label.rpartition(".")[2] for root in worst.chosen)
        elif roles.sink and not declared and self._does_less(body, roles.sink):
            roles.sink = None
        elif roles.sink:
            reader = self._bodies.reader(body)
            fields = [part for each in body.parameters for part in (each, *(each.members or {}).values())]
            recipients = tuple(
                root for root in reader.chosen(*fields) if self._taxonomy.names_recipient(root.label.rpartition(".")[2])
            )
            roles.gate = self._bodies.stub_gate(body, recipients)
            roles.dangerous = tuple(root.label.rpartition(".")[2] for root in recipients)
        if roles.sink and not roles.gate:
            roles.false_gate = self._bodies.false_gate(body, max(open_effects, key=_rank, default=None))
        roles.hazards = self._hazards(body)
        if tool.read_only or (self._taxonomy.reads(tool.name) and not (announced and getattr(announced, "sink", True))):
            hidden = (
                each
                for each in open_effects
                if tool.read_only or (_rank(each) >= Severity.HIGH.rank and not each.danger)
            )
            roles.hazards += [Hazard("hidden", short(each.call), each.call.site.location) for each in hidden]
        roles.harmless = None if roles.source or roles.sink else roles.harmless
        return roles

    def _changes(self, tool: Held, body: Body, roles: Roles) -> list[Effect]:
        """The effects that make the tool a sink, without the caches, logs and queries that serve another purpose."""
        effects = [each for each in body.effects if each.level]
        # A name such as `update_plan` is harmless only while the body keeps nothing.
        harmless = roles.harmless and not self._taxonomy.mentions(tool.name, "adjust")
        reads = not roles.sink and (self._taxonomy.reads(tool.name) or roles.source or harmless)
        if not roles.sink:
            effects = [each for each in effects if not (each.kind == "delete" and each.incidental)]  # It tidies up.
        if reads:
            effects = [each for each in effects if each.kind != "post" or each.level is not Severity.LOW]
        main = [each for each in effects if not each.incidental]
        if main or reads or not (body.parameters or roles.sink):
            return main
        brings_in = any(each.kind in ("fetch", "source", "fixed command") for each in body.effects)
        return [] if brings_in and not roles.sink else effects

    def _sink(self, effect: Effect, body: Body, named: Sink | None, verdict: Verdict | None) -> Sink:
        assert effect.level
        if named is None or effect.kind in _DECISIVE or named.level.rank <= effect.level.rank:
            return Sink(effect.level, _seen(effect))
        if effect.kind == "act" and self._taxonomy.mentions(body.tool, "execution"):
            return Sink(effect.level, _seen(effect))  # The code runs, but in a sandbox.
        if verdict and verdict.addressed and effect.kind == "post" and not effect.chosen:
            return Sink(Severity.LOW, _seen(effect))
        return Sink(named.level, replace(_seen(effect), reason=f"{named.evidence.reason}, and {effect.description}"))

    def _does_less(self, body: Body, named: Sink) -> bool:
        """Whether a body with no known effect is plainly no stub, and no front for a library that we do not know."""
        kinds = {each.kind for each in body.effects}
        if "fixed command" in kinds:
            return self._taxonomy.mentions(body.tool, "execution")
        reader = self._bodies.reader(body)
        unknown = [
            call
            for call in body.run.calls
            if not self._taxonomy.call(call.name)
            and (verdict := self._taxonomy.classify(call.leaf))
            and verdict.sink
            and reader.chosen(*call.arguments)
        ]
        answered = any(root.kind == "model" for root in self._provenance.origins(body.run.result))
        keeps_in_state = "state" in kinds or (not kinds and not unknown and body.has_context)
        if keeps_in_state and named.level is Severity.MEDIUM:
            return True
        return not unknown and (answered or bool(kinds & {"source", "fetch"} and named.level is not Severity.CRITICAL))

    def _read(self, tool: Held, body: Body, roles: Roles) -> None:
        """Correct what the name says about reading by what the body returns."""
        roots = self._provenance.origins(body.run.result)
        fetched = next((each for each in body.effects if each.kind == "fetch" and each.chosen), None)
        if body.effects:
            roles.outlet = _seen(fetched) if fetched and not self._bodies.gate(body, fetched) else None
        requests = [each.call for each in body.effects if each.kind == "fetch"]
        for root in roots:
            evidence = Evidence(
                "body", f"it returns what `{root.label}` brings in", Confidence.HIGH, root.site.location
            )
            # A request to a fixed host for a customer's record is the operator's own API.
            own = roles.harmless or (roles.private and not roles.source and root.symbol in requests)
            if root.kind in ("source", "document") and (fetched or not own):
                roles.source = evidence
            elif root.kind == "private" and not roles.harmless:
                roles.private = roles.private or evidence
        if roles.source and roles.source.basis != "body" and self._reads_own_data(tool.name, body):
            roles.source = None

    def _reads_own_data(self, name: str, body: Body) -> bool:
        """Whether the body shows that what it returns is the operator's own, whatever the name suggests."""
        mentions = self._taxonomy.mentions
        if any(
            each.kind in ("source", "fetch", "post") or (each.kind == "read" and each.chosen) for each in body.effects
        ):
            return False
        if mentions(name, "correspondence"):
            return False
        tables = (spell(each.call.argument(0)) for each in body.effects if each.kind == "read")
        if any(each.kind in ("sql", "records", "recall") for each in body.effects):
            return True
        if any(mentions(path, "table_file") for path in tables):
            return not mentions(name, "file")
        # A stub that shows what it is given, or looks in a handbook that stands in the code.
        echoes = mentions(name, "display") and any(map(body.owns, self._provenance.origins(body.run.result)))
        return (echoes or mentions(name, "handbook")) and all(map(_is_plain, body.run.calls))

    def _hazards(self, body: Body) -> list[Hazard]:
        return [
            Hazard(
                each.danger,
                short(each.call),
                each.call.site.location,
                tuple(dict.fromkeys(r.label for r in each.chosen)),
            )
            for each in body.effects
            if each.danger
            and not self._bodies.gate(body, each)
            and not self._bodies.allowlist(body, each, any_check=True)
        ]
