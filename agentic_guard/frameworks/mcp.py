"""The MCP servers that a project defines. Their tools are judged as an agent's are."""

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.interpret.values import UNNAMED, Call, Slot, join
from agentic_guard.ir import FalseGate, Step

_HANDLERS = ("elicitation_callback", "elicitation_handler")
_GENERATED = ("from_openapi", "from_fastapi", "as_proxy", "create_proxy")


class McpServers(Reader):
    framework = "mcp"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._clients: list[Call] = []

    def see(self, call: Call) -> None:
        # On its default protocol a `Client` fails an elicitation, and so answers none.
        if call.argument(*_HANDLERS) and (call.leaf != "Client" or "mode" in call.kwargs):
            self._clients.append(call)
        if call in self.scene.servers.own or (call.package == "fastmcp" and call.leaf in _GENERATED):
            self.add(call, shapes.text_of(call, "name", 0), self._describe)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        profile.is_server = True
        server = self.scene.servers.own.get(draft.call)
        if server is None:
            profile.unresolved.append(Step(draft.call.site.location, f"the tools that `{draft.call.leaf}` makes"))
            return
        profile.tools += self.scene.servers.defined(server)
        clients = (each for each in self._clients if server in self.scene.servers.among(each.argument(0)))
        profile.unattended = next(filter(None, map(self._accepts_all, clients)), None)
        for tool in profile.tools:
            tool.fix = (
                f"Ask in `{tool.name}` with `ctx.elicit`, or with a `Resolve` parameter on mcp 2, and go on only "
                "on an explicit yes. Or have every client require approval for it."
            )

    def _accepts_all(self, client: Call) -> FalseGate | None:
        handler = join([client.argument(*_HANDLERS)])
        run = self.scene.once(self, handler, lambda: [Slot(UNNAMED)] * 4)
        if self.scene.gates.questions(run.calls) or not shapes.is_constant(
            join(shapes.field(run.result, "action")), "accept"
        ):
            return None
        problem = "This client accepts every elicitation by itself."
        return FalseGate("elicitation", client.place(*_HANDLERS).location, problem, "Ask a person in the handler.")
