"""What an agent and its tools are, in the words that the inventory and the HTML report share."""

from collections.abc import Iterable

from agentic_guard.ir import Agent, OriginKind, Tool

DEFENCES = ("input screen", "output screen", "call limit", "approval")

_MOST_LABELS = 3
_ORIGINS: dict[OriginKind, str] = {
    "source": "outside text",
    "remote": "a remote user",
    "local": "the local user",
    "model": "a model's output",
    "named": "a value named like user text",
    "file": "a file",
    "unseen": "an unseen origin",
}


def roles(tool: Tool) -> list[str]:
    known = {"source": tool.source, "private": tool.private, "sink": tool.sink, "outlet": tool.outlet}
    return [role for role, evidence in known.items() if evidence] or ["harmless" if tool.harmless else "unclassified"]


def role_text(tool: Tool) -> str:
    words = {"sink": f"{tool.sink.level} sink" if tool.sink else "", "private": "private data", "outlet": "way out"}
    return ", ".join(words.get(role, role) for role in roles(tool))


def worst_sinks_first(tools: Iterable[Tool]) -> list[Tool]:
    return sorted(tools, key=lambda tool: -tool.sink.level.rank if tool.sink else 1)


def defences(agent: Agent) -> dict[str, list[str]]:
    """Every kind of defence, with the names of those that the agent has. An approval is named by its tool."""
    held: list[tuple[str, str]] = [(each.kind, each.name) for each in agent.mitigations]
    held += [("approval", tool.name) for tool in agent.tools if tool.gate and tool.gate.kind == "approval"]
    return {kind: list(dict.fromkeys(name for each, name in held if each == kind)) for kind in DEFENCES}


def prompt_texts(agent: Agent) -> list[str]:
    """A line for each kind of origin, over all the agent's prompts: a graph's nodes repeat one another's."""
    origins = [origin for prompt in agent.prompts for origin in prompt.origins]
    labels = {kind: list(dict.fromkeys(each.label for each in origins if each.kind == kind)) for kind in _ORIGINS}
    lines = [f"from {_ORIGINS[kind]} ({_first_few(found)})" for kind, found in labels.items() if found]
    return lines or ["static" if agent.prompts else "none found"]


def _first_few(labels: list[str]) -> str:
    more = len(labels) - _MOST_LABELS
    return ", ".join(labels[:_MOST_LABELS]) + (f" and {more:,} more" if more > 0 else "")
