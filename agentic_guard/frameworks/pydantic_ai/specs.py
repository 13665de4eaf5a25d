"""An agent's specification: a dict, or the YAML or JSON file that holds one."""

from collections.abc import Iterator

from agentic_guard.analysis import shapes, toolbox
from agentic_guard.analysis.drafts import Held, Profile
from agentic_guard.analysis.scene import Scene
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.values import Call, Map, Value, join, named
from agentic_guard.ir import Step

LOADERS = ("from_spec", "from_file")
_TOOLLESS = ("Thinking", "Caching", "Citations", "Instrumentation", "ModelFallback", "ReinjectSystemPrompt")


def spec_of(scene: Scene, call: Call, profile: Profile) -> Value | None:
    given = call.argument("spec", "path", 0) if call.leaf in LOADERS else call.kwargs.get("spec")
    if not shapes.is_given(given):
        return None
    paths = [each.argument(0, "path") for each in shapes.built(given, "from_file")] or [given]
    written = [each for each in shapes.narrow(given) if type(each) is Map and not each.spread]
    spec = join(written) if written else scene.trace.config(spell(paths[0]), call.site)
    if spec is None:
        profile.unresolved.append(Step(call.site.location, f"the specification that `{call.leaf}` reads"))
    return spec


def tools_in(scene: Scene, spec: Value, call: Call, profile: Profile) -> Iterator[Held]:
    """A capability is a name, or a mapping of one name to its arguments."""
    for item in shapes.flatten(*shapes.field(spec, "capabilities")):
        key, arguments = next(iter(shapes.mapping(item.value)), (item.value, named({})))
        name = spell(key)
        if name == "MCP":
            allowed = shapes.names(*shapes.field(arguments, "allowed_tools"))
            yield from scene.servers.behind(arguments, call.site, profile, allowed)
        elif row := scene.taxonomy.library(f"pydantic_ai.capabilities.{name}"):
            yield from toolbox.from_row(row, call.site)
        elif name not in _TOOLLESS:
            profile.unresolved.append(Step(call.site.location, f"the capability {shapes.describe(key)}"))
