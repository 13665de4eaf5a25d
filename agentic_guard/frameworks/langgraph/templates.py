"""Prompt templates: which of their variables land in a system message."""

import re

from agentic_guard.analysis import shapes
from agentic_guard.analysis.messages import is_system
from agentic_guard.interpret.spelling import spell
from agentic_guard.interpret.values import UNNAMED, Call, Const, Map, Seq, Site, Symbol, Text, Unknown, Value, named

_VARIABLE = re.compile(r"(?<!\{)\{(\w+)[^{}]*\}")
_DOUBLED = re.compile(r"\{\{\s*(\w+)")


def is_template(link: Symbol) -> bool:
    return type(link) is Call and link.package.startswith("langchain") and "PromptTemplate" in link.name


def render(template: Value, given: Value) -> Value:
    """The messages that a template makes of its input."""
    calls = [call for call in shapes.calls_in(template) if is_template(call)]
    partials: list[Value] = [named(call.kwargs, spread=call.spread) for call in calls if call.leaf == "partial"]
    partials += [call.kwargs["partial_variables"] for call in calls if "partial_variables" in call.kwargs]
    fills = [given, *partials]
    root = calls[-1]
    written = root.argument(0, "messages", "template")
    entries = [item for each in shapes.narrow(written) for item in (each.items if type(each) is Seq else [each])]
    if "SystemMessagePromptTemplate" in root.name:
        entries = [root]
    variable = _VARIABLE if shapes.text_of(root, "template_format") in (None, "f-string") else _DOUBLED
    messages = [
        _message(each, fills, root.site, written, variable) for entry in entries for each in shapes.narrow(entry)
    ]
    # Whatever the input holds may be in the other messages.
    return Seq([*messages, Unknown(UNNAMED, "a filled template", tuple(fills))])


def _message(entry: Value, fills: list[Value], site: Site, written: Value | None, variable: re.Pattern[str]) -> Value:
    text: Value | None = None
    if type(entry) is Seq and len(entry.items) == 2 and is_system(entry.items[0]):
        text, site = entry.items[1], written.places.get(entry, site) if type(written) is Seq else site
    elif type(entry) is Map and is_system(entry.entries.get("role")):
        text, site = entry.entries.get("content"), entry.site or site
    elif type(entry) is Call and "SystemMessagePromptTemplate" in entry.name:
        text, site = entry.argument(0, "template", "prompt"), entry.site
        text = next(iter(shapes.field(text, "template")), text)
    if text is None:
        return entry
    found = (match for each in shapes.narrow(text) for match in variable.findall(spell(each)))
    names = dict.fromkeys(found)
    filled = Text((text, *(value for name in names for value in _values(name, fills))), site)
    return named({"role": Const("system"), "content": filled}, site)


def _values(name: str, fills: list[Value]) -> list[Value]:
    """A variable that `partial` fills takes the input's value only where the input plainly has one."""
    given, *partials = fills
    if preset := [value for each in partials for value in shapes.field(each, name)]:
        return [*preset, *shapes.field(given, name)]
    return [shapes.at(each, name) for each in fills]
