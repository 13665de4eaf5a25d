"""Text in SARIF's message syntax, where braces are placeholders and brackets make links."""

import re

import sarif_om as om

from agentic_guard.report.escape import visible

# GitLab drops a result whose message is longer.
MAX_LENGTH = 2048
# Escaping at most doubles it, which leaves room for what follows it in a message.
_MAX_LITERAL = 900
_LINK_SYNTAX = re.compile(r"[\\\[\]]")


def message(text: str) -> om.Message:
    return om.Message(text=literal(text))


def literal(text: str, *, in_link: bool = False) -> str:
    """Text that a viewer shows as it is."""
    # GitHub drops backticks, and a name would then run into the words around it.
    text = visible(text).replace("`", "'")
    if len(text) > _MAX_LITERAL:
        text = text[:_MAX_LITERAL] + "..."
    if in_link or "](" in text:
        text = _LINK_SYNTAX.sub(r"\\\g<0>", text)
    return text.replace("{", "{{").replace("}", "}}")


def link(text: str, location_id: int) -> str:
    return f"[{literal(text, in_link=True)}]({location_id})"


def with_list(text: str, heading: str, items: list[str]) -> str:
    """The text and a sentence that lists as many of the items as fit."""
    for count in range(min(len(items), MAX_LENGTH // 2), 0, -1):
        rest = f" and {len(items) - count} more" if count < len(items) else ""
        if len(longer := f"{text} {heading}: {', '.join(items[:count])}{rest}.") <= MAX_LENGTH:
            return longer
    return text
