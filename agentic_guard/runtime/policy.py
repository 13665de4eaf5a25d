"""Fixed rules about calls."""

from collections.abc import Iterable, Mapping

from agentic_guard.runtime.options import amount, require, strings
from agentic_guard.runtime.patterns import has_marker
from agentic_guard.runtime.values import leaves


class Policy:
    """Refuses every tool that it does not list.

    `tools` lists names, or maps each to its allowed parameters (`None` for any). `max_calls` caps a tool's calls in
    one run. `writes` always need approval. `max_refusals` refused calls end the run. `drop_flagged` keeps a flagged
    result from the model's later turns.
    """

    def __init__(
        self,
        tools: Iterable[str] | Mapping[str, Iterable[str] | None],
        *,
        max_calls: Mapping[str, int] | None = None,
        writes: Iterable[str] = (),
        max_refusals: int | None = None,
        drop_flagged: bool = False,
    ) -> None:
        listed: Mapping[str, Iterable[str] | None] = tools if isinstance(tools, Mapping) else {}
        self.tools = {
            name: None if (parameters := listed.get(name)) is None else frozenset(strings(parameters, "tools"))
            for name in strings(tools, "tools")
        }
        require(isinstance(max_calls, Mapping | None), "`max_calls` maps a tool's name to a number")
        self.max_calls = dict(max_calls or {})
        self.writes = frozenset(strings(writes, "writes"))
        self.max_refusals = max_refusals
        self.drop_flagged = drop_flagged
        for cap in self.max_calls.values():
            amount(cap, "max_calls", optional=False)
        amount(max_refusals, "max_refusals")
        require(max_refusals != 0, "`max_refusals` must be at least 1")
        # A misspelt name would leave the real tool with no cap, or no approval.
        for name in (*self.max_calls, *self.writes):
            require(name in self.tools, f"the policy names `{name}`, which is not in its `tools`")


def objection(policy: Policy, name: str, arguments: object) -> str | None:
    """The reason to refuse a call, whatever came before it."""
    if name not in policy.tools:
        return "tool_not_allowed"
    if not isinstance(arguments, Mapping):
        return "arguments_not_mapping"
    if (allowed := policy.tools[name]) is not None and not allowed.issuperset(arguments):
        return "parameter_not_allowed"
    if has_marker("\n".join(text for _, text in leaves(arguments, keys=True))):
        return "instruction_in_arguments"
    return None
