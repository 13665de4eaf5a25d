"""The MCP servers that a project defines. Their tools are judged as an agent's are."""

from agentic_guard.analysis import shapes
from agentic_guard.analysis.drafts import Draft, Profile
from agentic_guard.analysis.scene import Reader
from agentic_guard.interpret.values import Call
from agentic_guard.ir import Step

_GENERATED = ("from_openapi", "from_fastapi", "as_proxy", "create_proxy")


class McpServers(Reader):
    framework = "mcp"

    def see(self, call: Call) -> None:
        if call in self.scene.servers.own or (call.package == "fastmcp" and call.leaf in _GENERATED):
            self.add(call, shapes.text_of(call, "name", 0), self._describe)

    def _describe(self, draft: Draft, profile: Profile) -> None:
        profile.is_server = True
        server = self.scene.servers.own.get(draft.call)
        if server is None:
            profile.unresolved.append(Step(draft.call.site.location, f"the tools that `{draft.call.leaf}` makes"))
            return
        profile.tools += self.scene.servers.defined(server)
        for tool in profile.tools:
            tool.fix = (
                f"Ask in `{tool.name}` with `ctx.elicit`, or with a `Resolve` parameter on mcp 2, and go on only "
                "on an explicit yes. Or have every client require approval for it."
            )
