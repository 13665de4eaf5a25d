"""The SDK's input items, as messages."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from agentic_guard.runtime.adapting import Message

_CALLED_AS = {"shell_call": "shell", "local_shell_call": "local_shell", "apply_patch_call": "apply_patch"}
# These carry nothing from outside. An item of any other type is taken for a hosted tool's result.
_INERT = frozenset(
    [
        *("message", "reasoning", "function_call", "custom_tool_call", *_CALLED_AS),
        *("image_generation_call", "tool_search_call", "tool_search_output", "mcp_list_tools"),
    ]
)


def text_of(content: Any) -> str:
    if isinstance(content, list) and all(isinstance(each, dict) and "type" in each for each in content):
        return "".join(each.get("text", "") for each in content)
    return content if isinstance(content, str) else json.dumps(content, default=str)


def read(items: Sequence[Any]) -> Iterator[tuple[int, Message]]:
    """Each message, with its item's position."""
    tools: dict[str, str] = {}
    for position, item in enumerate(items):
        kind, call = item.get("type") or "message", item.get("call_id") or ""
        if item.get("role") in ("user", "assistant"):
            yield position, Message("user" if item["role"] == "user" else "answer", text_of(item["content"]))
        elif kind.endswith("_call_output"):
            yield position, Message("result", text_of(item.get("output")), tools.get(call, ""), call)
        elif kind in _INERT:
            tools[call] = item.get("name") or _CALLED_AS.get(kind, kind)
        else:
            yield position, Message("result", json.dumps(item, default=str), item.get("name") or _hosted(kind))


def _hosted(kind: str) -> str:
    return kind.removesuffix("_call")


def with_text(item: dict[str, Any], text: str) -> dict[str, Any]:
    """A copy with other text, and the same images and files."""
    if "role" not in item and item["type"] not in ("function_call_output", "custom_tool_call_output"):
        return item
    key = "content" if "role" in item else "output"
    if isinstance(item[key], str):
        return {**item, key: text}
    first, *_ = [each for each in item[key] if "text" in each] or [{"type": "input_text"}]
    return {**item, key: [{**first, "text": text}, *(each for each in item[key] if "text" not in each)]}
