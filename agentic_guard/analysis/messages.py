"""Finding the system messages among what a model is given."""

from collections.abc import Iterator

from agentic_guard.analysis.drafts import ModelCall
from agentic_guard.analysis.provenance import Provenance
from agentic_guard.analysis.shapes import is_constructor, narrow
from agentic_guard.interpret.values import Call, Const, Map, Seq, Site, Text, Value

ROLES = ("system", "developer")
_CLASSES = ("SystemMessage", "SystemPromptPart", "ChatCompletionSystemMessageParam")


def is_system(role: Value | None) -> bool:
    return any(
        (each.value if type(each) is Const else getattr(each, "leaf", "").lower()) in ROLES for each in narrow(role)
    )


def system_messages(provenance: Provenance, given: Value | None, site: Site) -> Iterator[tuple[Value, Site]]:
    """The content of each, with the place where it is written; `site` for a pair, which has none."""
    for part in provenance.parts(given, Text):
        positional = (
            type(part) is Call and part.leaf.endswith("Message") and len(part.args) == 2 and is_system(part.args[0])
        )
        if type(part) is Map and is_system(part.entries.get("role")) and "content" in part.entries:
            yield part.entries["content"], part.site or site
        elif type(part) is Seq and len(part.items) == 2 and type(part.items[0]) is Const and is_system(part.items[0]):
            yield part.items[1], part.places.get(part.items[1], site)
        elif type(part) is Call and (
            is_constructor(part, *_CLASSES) or is_system(part.kwargs.get("role")) or positional
        ):
            stored = ((store.value, store.site) for store in part.stored("content"))
            if content := part.argument("content", "contents", "text", int(positional)):
                yield content, part.place("content", "contents", "text", int(positional))
            yield from stored


def model_prompts(provenance: Provenance, model: ModelCall) -> Iterator[tuple[Value, Site]]:
    """The system prompts of a direct call: among its messages, or in a provider's own option."""
    yield from system_messages(provenance, model.given, model.call.site)
    for key in ("system", "instructions", "system_instruction"):
        if key in model.call.kwargs:
            yield model.call.kwargs[key], model.call.place(key)
