"""The tools that a `SandboxAgent` gets from its capabilities."""

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Draft, Held, Profile
from agentic_guard.analysis.gates import approval
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.values import UNNAMED, Call, Site, Slot, Symbol, Value
from agentic_guard.ir import Severity

_DEFAULTS = ("Filesystem", "Shell")
_BUNDLE = "SandboxAgent"


def tools(scene: Scene, draft: Draft, capabilities: list[Value]) -> list[Held]:
    listed = [call for item in shapes.flatten(*capabilities) for call in shapes.calls_in(item.value)]
    held = [tool for call in listed if call.leaf in _DEFAULTS for tool in _configured(scene, call)]
    if not capabilities or any(call.name.endswith("Capabilities.default") for call in listed):
        held += [tool for name in _DEFAULTS for tool in _of(scene, name, draft.call.site)]
    return held


def _of(scene: Scene, capability: str, site: Site) -> list[Held]:
    row = scene.taxonomy.library(f"agents.sandbox.{capability}")
    held = toolbox.from_row(row, site, _BUNDLE) if row else []
    for tool in held:
        tool.fix = (
            f"Set `needs_approval = True` on `{tool.name}` in `{capability}(configure_tools=...)`, "
            "and list the other default capabilities again."
        )
    return held


def _configured(scene: Scene, call: Call) -> list[Held]:
    held = _of(scene, call.leaf, call.site)
    if configure := call.kwargs.get("configure_tools"):
        stores = scene.once(call, configure, lambda: [Slot(UNNAMED)]).stores
        for store in stores:
            for tool in held:
                named = isinstance(store.target, Symbol) and store.target.leaf == tool.name
                if named and store.key == "needs_approval" and scene.gates.is_on(store.value):
                    tool.gate = approval("`needs_approval` stops the run for a person", store.site)
    return held


def apply_client(runner: Draft, profile: Profile) -> None:
    """The run chooses where commands go: the local client is the host's shell, and the others are containers."""
    configs = [each for run in runner.runs for each in shapes.field(run.kwargs.get("run_config"), "sandbox")]
    given = [each for config in configs for each in shapes.field(config, "client", "session")]
    clients = [call.leaf for each in given for call in shapes.calls_in(each) if call.leaf.endswith("SandboxClient")]
    if clients and not any(client.startswith("UnixLocal") for client in clients):
        for tool in profile.tools:
            if tool.bundle == _BUNDLE:
                tool.ceiling = Severity.MEDIUM
