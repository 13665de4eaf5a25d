"""Deep Agents: the file tools of each backend, subagents, and what `interrupt_on` covers."""

from dataclasses import replace

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Held, Hop, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scene import Scene
from agentic_guard.frameworks.langgraph import approvals
from agentic_guard.frameworks.langgraph.middleware import APPROVAL, Middleware
from agentic_guard.frameworks.langgraph.runs import Runs
from agentic_guard.frameworks.langgraph.tools import Tools
from agentic_guard.interpret.spelling import literal, literals
from agentic_guard.interpret.trace import function_of
from agentic_guard.interpret.values import UNNAMED, Call, Input, Map, Site, Slot, Value, join
from agentic_guard.ir import Context, FalseGate, Gate, Step

_DEFAULT = "general-purpose"
_WRITERS = ("write_file", "edit_file", "delete")


class Deep:
    def __init__(self, scene: Scene, runs: Runs, tools: Tools) -> None:
        self._scene = scene
        self._runs = runs
        self._tools = tools
        self._contexts: dict[tuple[Draft, Value | None], Context] = {}

    def describe(self, draft: Draft, own: list[Held], middleware: Middleware, profile: Profile) -> None:
        call = draft.call
        files = self._files(draft, profile)
        main = [*map(replace, own + files), *middleware.tools(self._tools), Held("task", call.site, inert=True)]
        approved, site = call.kwargs.get("interrupt_on"), call.place("interrupt_on")
        middleware.apply(main)
        # Approval middleware takes the place of the one that `interrupt_on` would make.
        if not middleware.approvals:
            middleware.strays += [
                (name, site) for name in approvals.apply_map(self._scene, approved, site, main, profile)
            ]
        profile.tools += main
        specs = [each for item in shapes.flatten(call.kwargs.get("subagents")) for each in shapes.narrow(item.value)]
        named = [literal(name) for spec in specs for name in shapes.field(spec, "name")]
        for spec in [*specs, *[Map({})] * (_DEFAULT not in named)]:
            self._subagent(draft, spec, own, files, profile)
        if any(tool.source for tool in map(self._scene.classifier.roles, files)) and "memory" in call.kwargs:
            profile.prompt(draft.context, Input(UNNAMED, "file", "memory", call.place("memory")), call.place("memory"))
        self._note_gaps(draft, middleware, main, profile)

    def _subagent(self, draft: Draft, spec: Value, own: list[Held], files: list[Held], profile: Profile) -> None:
        call = draft.call
        site = getattr(spec, "site", None) or call.site
        if runnables := shapes.field(spec, "runnable", "graph"):
            for inner in self._runs.agents(join(runnables)):
                profile.tools.append(Held("task", call.site, inert=True, delegate=inner))
            return
        name = next(map(literal, shapes.field(spec, "name")), None)
        if name is None and type(spec) is not Map:
            profile.unresolved.append(Step(site.location, f"a subagent from {shapes.describe(spec)}"))
            return
        key = (draft, spec if name else None)
        context = self._contexts.setdefault(key, self._contexts.get(key) or self._scene.context())
        profile.contexts.append(context)
        label = f"the subagent `{name or _DEFAULT}`"
        profile.hops.append(Hop(draft.context, context, site, "subagent", f"`{draft.name}` writes the task of {label}"))
        profile.hops.append(Hop(context, draft.context, site, "subagent", f"{label} answers `{draft.name}`"))
        middleware = Middleware(
            self._scene, self._runs, draft, context, join(shapes.field(spec, "middleware")), profile
        )
        listed = shapes.field(spec, "tools")
        tools = [
            *(self._tools.resolve(listed, site, profile) if listed else own),
            *files,
            *middleware.tools(self._tools),
        ]
        tools = [replace(tool, context=context) for tool in tools]
        middleware.apply(tools)
        replaced = shapes.field(spec, "interrupt_on")
        approved = join(replaced) if replaced else call.kwargs.get("interrupt_on")
        # What is wrong with the parent's map is said once, for the parent.
        approvals.apply_map(self._scene, approved, site, tools, profile if replaced else Profile())
        profile.tools += tools
        for prompt in shapes.field(spec, "system_prompt", "prompt"):
            profile.prompt(context, prompt, site)
        if replaced:
            inherited = [literal(key) or "" for key, _ in shapes.mapping(call.kwargs.get("interrupt_on"))]
            lost = tuple(tool.name for tool in tools if tool.name in inherited and not tool.gate)
            problem = (
                f"The `interrupt_on` of {label} replaces its parent's, so it runs `{next(iter(lost), '')}` unasked."
            )
            remedy = "Repeat the parent's entries in the subagent's `interrupt_on`."
            profile.false_gates += [FalseGate("interrupt_on", site.location, problem, remedy, lost)] * bool(lost)

    def _note_gaps(self, draft: Draft, middleware: Middleware, main: list[Held], profile: Profile) -> None:
        call = draft.call
        listed = tuple(literal(key) or "" for key, _ in shapes.mapping(call.kwargs.get("interrupt_on")))
        for each in middleware.approvals:
            problem = f"`{APPROVAL}` covers no subagent, and displaces the main agent's `interrupt_on`."
            remedy = "Remove it, and list the tools in `create_deep_agent(interrupt_on=...)`."
            seeming = (*listed, *(tool.name for tool in main if tool.gate))
            profile.false_gates += [FalseGate(APPROVAL, each.site.location, problem, remedy, seeming)] * bool(seeming)
        if "task" in listed:
            problem = "Approving `task` approves the delegation, and not what the subagent then does."
            remedy = "List the tools themselves in `interrupt_on`."
            profile.false_gates.append(FalseGate("task", call.place("interrupt_on").location, problem, remedy))
        middleware.strays += [(name, call.place("interrupt_on")) for name in listed]

    def _files(self, draft: Draft, profile: Profile) -> list[Held]:
        call, taxonomy = draft.call, self._scene.taxonomy
        backends = self._backends(draft, call.kwargs.get("backend"))
        names = [each.name if taxonomy.library(each.name) else "deepagents.sandbox" for each in backends]
        rows = [row for name in names or ["deepagents.StateBackend"] if (row := taxonomy.library(name))]
        site = backends[0].site if backends else call.site
        tools = [tool for row in rows for tool in toolbox.from_row(row, site, "deepagents")]
        permissions = [
            each for item in shapes.flatten(call.kwargs.get("permissions")) for each in shapes.calls_in(item.value)
        ]
        if permissions and any(tool.name == "execute" for tool in tools):
            problem = "`permissions` cannot be combined with a backend that runs commands, so building the agent fails."
            place = call.place("permissions").location
            profile.false_gates.append(FalseGate("permissions", place, problem, "Use `interrupt_on`.", crashes=True))
        elif gate := _write_gate(permissions):
            tools = [replace(tool, gate=gate) if tool.name in _WRITERS else tool for tool in tools]
        return tools

    def _backends(self, draft: Draft, given: Value | None, depth: int = 3) -> list[Call]:
        found: list[Call] = []
        for each in shapes.narrow(given) if depth else ():
            if function_of(each):
                found += self._backends(draft, self._scene.once(draft, each, lambda: [Slot(UNNAMED)]).result, depth - 1)
            for call in list(shapes.calls_in(each))[:1]:
                if call.leaf == "CompositeBackend":
                    routes = [value for _, value in shapes.mapping(call.argument(1, "routes"))]
                    found += self._backends(draft, join([call.argument(0, "default"), *routes]), depth - 1)
                elif (
                    self._scene.taxonomy.library(call.name) or "sandbox" in call.name.lower() or call.package != UNNAMED
                ):
                    found.append(call)
        return found


def _write_gate(permissions: list[Call]) -> Gate | None:
    """The first rule that matches decides, so a rule for all paths holds only if no earlier one allows a write."""
    for rule in permissions:
        if "write" not in literals(rule.argument(0, "operations")):
            continue
        mode: str | None = shapes.text_of(rule, 2, "mode")
        site: Site = rule.site
        if mode not in ("deny", "interrupt"):
            return None
        if "/**" in literals(rule.argument(1, "paths")):
            denied = Gate("allowlist", "`permissions` denies every write", site.location)
            return denied if mode == "deny" else approval("`permissions` stops the run for a person", site)
    return None
