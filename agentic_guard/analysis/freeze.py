"""Turning an explored scene into the IR."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from agentic_guard.analysis.bodies import Body
from agentic_guard.analysis.drafts import Draft, Feed, Held, Profile
from agentic_guard.analysis.provenance import Root
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.values import Call, Input, Site, Value
from agentic_guard.ir import (
    Agent,
    Confidence,
    Context,
    Evidence,
    FalseGate,
    Flow,
    Intake,
    Link,
    Origin,
    OriginKind,
    Prompt,
    Step,
    System,
    Tool,
)

_ORIGIN_KINDS: dict[str, OriginKind] = {
    "remote": "remote",
    "local": "local",
    "source": "source",
    "model": "model",
    "argument": "model",
    "file": "file",
    "document": "file",
    "private": "unseen",
    "state": "unseen",
    "unseen": "unseen",
}
_PASSED = {"argument": "a tool's argument", "state": "the calling agent's state"}


def freeze(scene: Scene, profiles: dict[Draft, Profile]) -> System:
    return _Freezer(scene, profiles).system()


def _distinct(roots: Iterable[Root]) -> Iterable[Root]:
    """A line that ran many times gives as many roots, which a report cannot tell apart."""
    first: dict[tuple[str, str, Site], Root] = {}
    for root in roots:
        first.setdefault((root.kind, root.label, root.site), root)
    return first.values()


class _Freezer:
    def __init__(self, scene: Scene, profiles: dict[Draft, Profile]) -> None:
        self._scene = scene
        self._profiles = profiles
        self._flows: dict[tuple[Context, Context], Flow] = {}
        self._intakes: list[Intake] = []
        self._holders: dict[Body, dict[Context, None]] = defaultdict(dict)
        self._owners = {
            context: draft for draft, each in profiles.items() for context in (draft.context, *each.contexts)
        }
        self._delegates = {tool.delegate for each in profiles.values() for tool in each.tools}
        self._links: dict[Draft, dict[Draft, str]] = defaultdict(dict)
        self._false_gates: dict[Draft, list[FalseGate]] = defaultdict(list)

    def system(self) -> System:
        tools = {
            draft: [self._tool(draft, each) for each in profile.tools] for draft, profile in self._profiles.items()
        }
        for profile in self._profiles.values():
            for hop in profile.hops:
                self._flow(hop.sender, hop.receiver, hop.site, hop.kind, hop.message)
        direct = [Feed(each.context, each.given, each.call.site) for each in self._scene.model_calls.values()]
        with self._scene.provenance.settled():
            for feed in (*direct, *(feed for profile in self._profiles.values() for feed in profile.feeds)):
                self._feed(feed)
            for body, holders in list(self._holders.items()):
                for context in holders:
                    self._returns(body, context)
            agents = tuple(self._agent(draft, tools) for draft, each in self._profiles.items() if each.is_agent)
        return System(agents, tuple(self._flows.values()), tuple(self._intakes), self._scene.trace.diagnostics)

    def _tool(self, draft: Draft, held: Held) -> Tool:
        roles = self._scene.classifier.roles(held)
        context = held.context or draft.context
        gates = [each for each in (held.gate, roles.gate) if each]
        unattended = self._profiles[draft].unattended
        gate = next((each for each in gates if not (each.pauses and unattended)), None)
        if unattended and gates and not gate:
            self._false_gates[draft].append(replace(unattended, tools=(held.name,)))
        location = held.site.location
        if roles.body:
            self._holders[roles.body][context] = None
        if roles.false_gate and not gate:
            self._false_gates[draft].append(roles.false_gate)
        if roles.source:
            step = Step(location, f"`{held.name}` is a source: {roles.source.reason}")
            self._intakes.append(Intake(context, "source", held.name, roles.source, (step,)))
        # What else a server's model can reach is not known.
        if roles.private and not self._profiles[draft].is_server:
            step = Step(location, f"`{held.name}` reads private data: {roles.private.reason}")
            self._intakes.append(Intake(context, "private", held.name, roles.private, (step,)))
        return Tool(
            name=held.name,
            location=location,
            context=context,
            description=held.description,
            bundle=held.bundle,
            listed_at=held.listed_at.location if held.listed_at else None,
            made_at=held.definition.site.location if type(held.definition) is Call else None,
            placement=held.placement,
            source=roles.source,
            private=roles.private,
            sink=roles.sink,
            outlet=roles.outlet,
            harmless=roles.harmless,
            gate=gate,
            hazards=tuple(roles.hazards),
            fix=held.advice,
        )

    def _flow(self, sender: Context, receiver: Context, site: Site, kind: str, message: str) -> None:
        if sender != receiver and (sender, receiver) not in self._flows:
            self._flows[sender, receiver] = Flow(sender, receiver, Step(site.location, message))
            origin, target = self._owners.get(sender), self._owners.get(receiver)
            if origin and target and origin is not target:
                self._links[target].setdefault(origin, kind)

    def _name(self, context: Context) -> str:
        owner = self._owners.get(context)
        return f"`{owner.name}`" if owner and owner.context == context else "the model that is called here"

    def _feed(self, feed: Feed) -> None:
        roots = self._scene.provenance.origins(feed.value)
        for root in _distinct(each for each in roots if each.kind in ("source", "document", "private")):
            self._intake(root, feed)
        for root in roots:
            for sender in self._senders(root):
                if (sender, feed.context) not in self._flows:
                    what = _PASSED.get(root.kind, f"the output of `{root.label}`")
                    message = f"{what} is passed to {self._name(feed.context)}"
                    self._flow(sender, feed.context, feed.site, "code", message)

    def _senders(self, root: Root) -> list[Context]:
        owner = root.symbol.owner if isinstance(root.symbol, Input) else None
        return list(self._holders.get(owner, ())) if isinstance(owner, Body) else [owner] if type(owner) is int else []

    def _intake(self, root: Root, feed: Feed) -> None:
        what = "private data" if root.kind == "private" else "outside text"
        reason = f"`{root.label}` brings in {what}"
        evidence = Evidence("body", reason, Confidence.MEDIUM, root.site.location)
        steps = (
            Step(root.site.location, reason),
            Step(feed.site.location, f"it is passed to {self._name(feed.context)}"),
        )
        self._intakes.append(
            Intake(feed.context, "private" if root.kind == "private" else "source", root.label, evidence, steps)
        )

    def _returns(self, body: Body, context: Context) -> None:
        """A tool that runs a model, or reads back what another stored, returns what that one has seen."""
        for root in self._scene.provenance.origins(body.run.result):
            if getattr(root.symbol, "owner", None) is not body:
                for sender in self._senders(root):
                    self._flow(sender, context, root.site, "tool", f"`{body.tool}` returns the text of `{root.label}`")

    def _agent(self, draft: Draft, tools: dict[Draft, list[Tool]]) -> Agent:
        profile = self._profiles[draft]
        parts = [draft]
        for part in parts:
            parts += [each for each in self._profiles[part].members if each in self._profiles and each not in parts]
        inner = (replace(tool, member=part.name) for part in parts[1:] for tool in tools[part])
        prompts = (self._prompt(value, site) for value, site in profile.prompts)
        return Agent(
            name=draft.name,
            framework=draft.framework,
            location=draft.call.site.location,
            tools=tuple(dict.fromkeys([*tools[draft], *inner])),
            prompts=tuple(dict.fromkeys(prompts)),
            unresolved=tuple(dict.fromkeys(profile.unresolved)),
            false_gates=tuple(dict.fromkeys([*profile.false_gates, *self._false_gates[draft]])),
            mitigations=tuple(dict.fromkeys(profile.mitigations)),
            links=tuple(Link(kind, other.name, other.call.site.location) for other, kind in self._links[draft].items()),
            is_server=profile.is_server,
            is_tool=draft in self._delegates,
        )

    def _prompt(self, value: Value, site: Site) -> Prompt:
        return Prompt(site.location, tuple(map(self._origin, _distinct(self._scene.provenance.origins(value)))))

    def _origin(self, root: Root) -> Origin:
        kind = _ORIGIN_KINDS[root.kind]
        if root.kind in ("state", "unseen") and self._scene.taxonomy.mentions(
            root.label.rpartition(".")[2], "user_text"
        ):
            kind = "named"
        label = root.label if "`" in root.label else f"`{root.label}`"
        label = f"the tool argument {label}" if root.kind == "argument" else label
        steps = tuple(Step(site.location, "it is put into a string") for site in root.via)
        return Origin(kind, label, root.site.location, steps)
