"""A guard is a gate for a tool only if it knows the tool for what it is, and every source that reaches it."""

from dataclasses import dataclass, field, replace

from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.guard import approvers
from agentic_guard.frameworks.guard.noticing import Noticing
from agentic_guard.frameworks.guard.settings import Settings
from agentic_guard.frameworks.guard.wiring import Wirings, is_beyond_reach
from agentic_guard.ir import Agent, Context, FalseGate, Gate, Intake, Location, Mitigation, System, Tool
from agentic_guard.taxonomy.roles import joins_request, takes_address


@dataclass(slots=True)
class _Outcome:
    gate: Gate | None = None
    bypass: Intake | None = None
    fix: str = ""
    false_gate: FalseGate | None = None
    mitigations: list[Mitigation] = field(default_factory=list)


def with_guards(scene: Scene, profiles: dict[Draft, Profile], system: System) -> System:
    wirings = Wirings(scene, profiles)
    if not wirings.tools:
        return system
    bypasses = Noticing(scene, profiles, wirings, system).bypasses()
    outcomes: dict[tuple[Context, str, Location], _Outcome] = {}
    for draft, profile in profiles.items():
        for tool in profile.tools:
            context, wiring = tool.context or draft.context, wirings.tools.get(tool)
            guards = wiring.guards if wiring else ()
            found = [_judge(scene, guard, draft, tool, bypasses.get(context)) for guard in guards] or [_Outcome()]
            outcome = next((each for each in found if not each.gate), found[0])
            outcome.mitigations = [each for guard in guards for each in guard.mitigations()]
            key = context, tool.name, tool.site.location
            if key not in outcomes or not outcome.gate:
                outcomes[key] = outcome

    def judged(agent: Agent) -> Agent:
        found = {tool: outcomes[tool.context, tool.name, tool.location] for tool in agent.tools}
        own = [outcome for tool, outcome in found.items() if not tool.member]
        return replace(
            agent,
            tools=tuple(_applied(tool, outcome) for tool, outcome in found.items()),
            false_gates=(*agent.false_gates, *_merged([each.false_gate for each in own if each.false_gate])),
            mitigations=tuple(dict.fromkeys([*agent.mitigations, *(one for each in own for one in each.mitigations)])),
        )

    return replace(system, agents=tuple(map(judged, system.agents)))


def _applied(tool: Tool, outcome: _Outcome) -> Tool:
    return tool if tool.gate else replace(tool, gate=outcome.gate, bypass=outcome.bypass, fix=outcome.fix or tool.fix)


def _merged(gates: list[FalseGate]) -> list[FalseGate]:
    """One for each fault, with all of its tools."""
    found: dict[tuple[Location, str], FalseGate] = {}
    for gate in gates:
        earlier = found.get((gate.location, gate.problem))
        found[gate.location, gate.problem] = replace(gate, tools=(*earlier.tools, *gate.tools)) if earlier else gate
    return list(found.values())


def _judge(scene: Scene, guard: Settings, draft: Draft, tool: Held, bypass: Intake | None) -> _Outcome:
    roles, name = scene.classifier.roles(tool), tool.name
    if not (roles.sink or roles.outlet):
        return _Outcome()
    if is_beyond_reach(draft, tool):
        return _Outcome(false_gate=_refused_at_set_up(tool) if roles.sink else None)
    if guard.forbids(tool):
        return _Outcome(Gate("allowlist", "the run-time guard's policy omits it", guard.call.place("policy").location))
    verdict = approvers.verdict(scene, guard, tool)
    if isinstance(verdict, FalseGate):
        return _Outcome(false_gate=verdict, fix=verdict.remedy)
    if verdict is None:
        return _Outcome(
            fix=f"Have the guard's approver ask a person about every call of `{name}`, or use an allowlist."
        )
    if guard.always_asks(tool):
        return _Outcome(verdict)
    if guard.taxonomy is None:
        return _Outcome(fix="Give the guard its options by name, and a `taxonomy` that is a valid file of the project.")
    role = guard.role(tool)
    if not role.acts and (roles.sink or not _watches_request(scene, guard, tool)):
        problem = f"takes `{name}` for a read. Rename it"
        if not roles.sink:
            problem = f"cannot tell what `{name}` sends. Name its parameters `url` and `query`"
        return _Outcome(fix=f"The guard {problem}, or list it in `Policy(writes=...)`.")
    if role.acts and guard.leaves_it_to_a_model:
        return _Outcome(fix=f"An Auditor can be fooled. Give the guard an approver, and list `{name}` in `writes`.")
    if bypass:
        remedy = (
            f"The guard does not know that text from `{bypass.name}` has come in. If your code passes it, declare it "
            "with `guard.start(request, untrusted=[text])`, and pass that run as `guard_run` in each turn. "
            "If a tool returns it, take the tool out of `trusted`, or make it a source in the guard's `taxonomy`."
        )
        return _Outcome(bypass=bypass, fix=remedy)
    return _Outcome(replace(verdict, description=f"{verdict.description} after outside text", after_source=True))


def _watches_request(scene: Scene, guard: Settings, tool: Held) -> bool:
    """Whether the guard knows each parameter that goes into a fetch for an address, or for a part of the request."""
    body, taxonomy, fetches = scene.bodies.of(tool), guard.taxonomy, guard.role(tool).fetches
    if body is None or taxonomy is None:
        return fetches
    sent = [
        value
        for effect in body.effects
        if effect.kind == "fetch" and effect.chosen
        for key, value in (*(("url", each) for each in effect.call.args), *effect.call.kwargs.items())
        if joins_request(taxonomy, key) or takes_address(taxonomy, key)
    ]
    given = {each.label for each in body.parameters}
    addresses = {each for each in given if takes_address(taxonomy, each)}
    names = {root.label for root in scene.bodies.reader(body).chosen(*sent)}
    if not names:
        return fetches or bool(addresses)
    if any(takes_address(taxonomy, each) for each in names):
        return all(takes_address(taxonomy, each) or joins_request(taxonomy, each) for each in names)
    return fetches and len(names) == 1 and not addresses


def _refused_at_set_up(tool: Held) -> FalseGate:
    problem = f"The guard cannot intercept `{tool.name}`, so it raises `UsageError` before the agent runs."
    remedy = "Remove the tool, or run it as a function tool."
    return FalseGate("Guard", tool.site.location, problem, remedy, (tool.name,), crashes=True)
