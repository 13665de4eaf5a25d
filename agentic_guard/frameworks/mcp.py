"""The MCP servers that a project defines. Their tools are judged as an agent's are."""

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Profile
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.interpret.values import UNNAMED, Call, Slot, join
from agentic_guard.ir import FalseGate

_HANDLERS = ("elicitation_callback", "elicitation_handler")


class McpServers(Reader):
    framework = "mcp"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._clients: list[Call] = []

    def see(self, call: Call) -> None:
        # On its default protocol a `Client` fails an elicitation, and so answers none.
        if call.argument(*_HANDLERS) and (call.leaf != "Client" or "mode" in call.kwargs):
            self._clients.append(call)
        if call in self.scene.servers.own:
            self.add(call, self.scene.servers.own[call].name, self._describe)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        profile.is_server = True
        server = self.scene.servers.own[draft.call]
        profile.tools += self.scene.servers.defined(server, profile)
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
        accepts = shapes.is_constant(join(shapes.field(run.result, "action")), "accept")
        if not accepts or self.scene.gates.questions(run.calls):
            return None
        problem = "This client accepts every elicitation by itself."
        return FalseGate("elicitation", client.place(*_HANDLERS).location, problem, "Ask a person in the handler.")
