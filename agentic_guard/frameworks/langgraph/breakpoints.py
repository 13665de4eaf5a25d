"""`interrupt_before` and `interrupt_after`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.interpret.spelling import literal
from agentic_guard.interpret.strings import is_string
from agentic_guard.interpret.values import Call, Site
from agentic_guard.ir import FalseGate

_OPTIONS = ("interrupt_before", "interrupt_after")


@dataclass(frozen=True, slots=True)
class Stops:
    """The nodes at which one run pauses."""

    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()
    site: Site | None = None


class Breakpoints:
    def __init__(self, builds: Sequence[Call], runs: Sequence[Call], nodes: Collection[str], profile: Profile) -> None:
        self._nodes = frozenset(nodes)
        self._profile = profile
        self._runs = runs
        self._crashes = [build for build in builds if not self._is_valid(build)]
        self._stops: list[Stops] = []
        for build in builds:
            own = [run for run in runs if len(builds) == 1 or build in shapes.calls_in(run.receiver)]
            self._stops += [self._read(build, run) for run in own or [build]]

    def __bool__(self) -> bool:
        return any(each.site for each in self._stops)

    @property
    def are_meant(self) -> bool:
        """Whether there are any, if only in a run's config, where they are ignored."""
        return bool(self) or any(shapes.field(run.argument(1, "config"), *_OPTIONS) for run in self._runs)

    def precede(self, nodes: Collection[str]) -> bool:
        """Whether every run stops before each of these nodes."""
        return bool(self) and bool(nodes) and all(each.before.issuperset(nodes) for each in self._stops)

    def _is_valid(self, build: Call) -> bool:
        for option in _OPTIONS:
            given = build.kwargs.get(option)
            if given is None or literal(given) == "*":
                continue
            wrong = [name for name in shapes.names(given) or () if is_string(given) or name not in self._nodes]
            if wrong and self._nodes:
                problem = f"`{option}` takes a list of node names, so `{wrong[0]}` raises `ValueError` at build time."
                named = f'`{option}=["tools"]`' if "tools" in self._nodes else f"one of {self._listed()}"
                remedy = f"Name the node that runs the tool: {named}."
                place = build.place(option).location
                self._profile.false_gates.append(FalseGate(option, place, problem, remedy, crashes=True))
                return False
        return True

    def _listed(self) -> str:
        return ", ".join(f"`{name}`" for name in sorted(self._nodes))

    def _read(self, build: Call, run: Call) -> Stops:
        found: list[frozenset[str]] = []
        site = None
        for option in _OPTIONS:
            # A run's own list replaces the compiled one, unless it is empty.
            call = run if shapes.names(run.kwargs.get(option)) else build
            names = [] if build in self._crashes else shapes.names(call.kwargs.get(option)) or []
            found.append(self._nodes if literal(call.kwargs.get(option)) == "*" else frozenset(names))
            site = site or (call.place(option) if names else None)
        return Stops(found[0], found[1], site)

    def apply(
        self, tool: Held, holds: Callable[[Stops], bool], askers: Collection[str], doers: Collection[str]
    ) -> None:
        """Judge one sink that the nodes `askers` request and `doers` run."""
        holding = [each for each in self._stops if each.site and holds(each)]
        if holding and len(holding) == len(self._stops) and holding[0].site:
            self._profile.settle(tool, approval("a breakpoint stops the run before it", holding[0].site))
            return
        node = next(iter(doers), "tools")
        remedy = f'Pass `interrupt_before=["{node}"]` where the graph is built, and no other list when it is run.'
        for site, problem in self._problems(tool.name, holding, askers, doers):
            self._profile.false_gates.append(FalseGate("breakpoint", site.location, problem, remedy, (tool.name,)))
            break

    def _problems(
        self, tool: str, holding: list[Stops], askers: Collection[str], doers: Collection[str]
    ) -> list[tuple[Site, str]]:
        found = [
            (run.site, f"`{option}` is ignored as a key of the config, so `{tool}` runs unasked.")
            for run in self._runs
            for option in _OPTIONS
            if shapes.field(run.argument(1, "config"), option)
        ]
        for stops in self._stops:
            if stops.site is None:
                continue
            if stops in holding:
                found.append((stops.site, f"Only some runs have this breakpoint, and the others run `{tool}` unasked."))
            elif unknown := sorted((stops.before | stops.after) - self._nodes):
                found.append((stops.site, f"No node is called `{unknown[0]}`, so nothing stops `{tool}`."))
            elif stops.after.intersection(doers):
                found.append((stops.site, f"The run stops after `{tool}` has acted."))
            elif stops.before.intersection(askers):
                found.append((stops.site, f"The run stops before the model asks for `{tool}`, and not after."))
        return found

    def note_doors(self, inner: Collection[str]) -> None:
        """A breakpoint does not reach into the nodes that are agents themselves."""
        for stops in self._stops:
            doors = stops.before.intersection(inner) or (stops.before - self._nodes if inner else ())
            if stops.site and doors:
                problem = f"A breakpoint at `{min(doors)}` does not stop the tools of an agent that is a node."
                remedy = "Put the gate in the inner agent."
                self._profile.false_gates.append(FalseGate("breakpoint", stops.site.location, problem, remedy))
                break
