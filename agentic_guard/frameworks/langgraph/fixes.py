"""The smallest real gate for a tool, by how its agent is built."""

from agentic_guard.analysis.drafts import Held

_LOOP = "Give the agent a checkpointer and a `thread_id`, and resume with"
_DECISIONS = f'{_LOOP} a person\'s decision in `Command(resume={{"decisions": [...]}})`.'
_GUARD = "To ask only after outside text, use `agentic_guard.runtime.{}`."


def for_factory(factory: str, tool: Held) -> str:
    entry = f'interrupt_on={{"{tool.name}": True}}'
    if factory == "create_agent":
        guard = _GUARD.format("langchain.GuardMiddleware")
        return f"Add `HumanInTheLoopMiddleware({entry})` to `middleware`. {_DECISIONS} {guard}"
    if "deep" in factory:
        return f"Pass `{entry}`, and repeat it in each subagent that has its own. {_DECISIONS}"
    return for_graph(tool, "tools")


def for_graph(tool: Held, node: str) -> str:
    guard = "" if tool.effect else f" {_GUARD.format('langgraph.GuardedToolNode')}"
    if tool.body or tool.effect:
        return (
            f'Start `{tool.name}` with `if interrupt(...) != "yes": return`, using `langgraph.types.interrupt`. '
            f"{_LOOP} a person's answer in `Command(resume=...)`.{guard}"
        )
    return (
        f'Pause before the node that runs `{tool.name}`, with `interrupt_before=["{node}"]`. '
        f"{_LOOP} `invoke(None, config)` only when a person agrees.{guard}"
    )


def for_executor(tool: Held) -> str:
    return (
        f"Set `callbacks=[HumanApprovalCallbackHandler()]` on `{tool.name}` itself, and not on the executor. "
        "A refusal raises an exception."
    )


def for_loop(tool: Held) -> str:
    return f"Ask a person before the loop runs `{tool.name}`, and skip the call unless they agree."
