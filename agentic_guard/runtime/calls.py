"""Whether a tool may be called."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from agentic_guard.runtime import addresses
from agentic_guard.runtime.decisions import Decision, Request, failure
from agentic_guard.runtime.history import MODEL, Entry
from agentic_guard.runtime.placeholders import UnknownPlaceholder
from agentic_guard.runtime.policy import objection
from agentic_guard.runtime.state import State
from agentic_guard.runtime.steps import Steps, Wait, pending
from agentic_guard.runtime.values import leaves, rewritten, tables
from agentic_guard.taxonomy.roles import Role

# Classing a new key takes far longer than reading it. Past this many, a value that could be an address is one.
_MOST_KEYS = 64


def check_call(
    state: State, name: str, arguments: object, description: str = "", *, delegates: bool = False
) -> Steps[Decision]:
    """A tool that `delegates` only starts an agent whose own calls this run checks."""
    try:
        decision = yield from _within_policy(state, name, arguments, description, delegates)
    except UnknownPlaceholder:
        decision = Decision("call", False, "unknown_placeholder", name)
    except Exception as error:
        decision = failure("call", error, name)
    if decision.allowed:
        return state.record(decision)
    state.refuse(replace(decision, arguments=arguments))
    return decision


def _within_policy(state: State, name: str, arguments: object, description: str, delegates: bool) -> Steps[Decision]:
    policy = state.layers.policy
    if reason := "run_ended" if state.ended else policy and objection(policy, name, arguments):
        return Decision("call", False, reason, name)
    if description:
        state.descriptions[name] = description
    role = Role() if delegates else state.role(name)
    if not policy or name not in policy.max_calls:
        return (yield from _decide(state, name, arguments, role))
    # The place is taken before anyone is asked, or parallel calls would all find it free.
    with state.lock:
        is_free = state.calls[name] < policy.max_calls[name]
        state.calls[name] += is_free
    decision = Decision("call", False, "call_cap", name)
    if is_free:
        try:
            decision = yield from _decide(state, name, arguments, role)
        finally:
            with state.lock:
                state.calls[name] -= not decision.allowed
    return decision


def _decide(state: State, name: str, arguments: object, role: Role) -> Steps[Decision]:
    layers, entries = state.layers, state.history.entries
    restored = rewritten(arguments, state.restore)
    need, detail = _need(state, name, restored, role), ""
    reason = "no_source" if role.acts else "read"
    auditor = layers.auditor
    if auditor and (role.acts or need == "write") and any(entry.is_open for entry in entries):
        block = yield from auditor._audit(list(entries), name, rewritten(_named(arguments), state.redact))
        if block:
            if layers.policy and layers.policy.drop_flagged:
                state.dropped.update(entry.shown for entry in block.culprits if entry.kind == "result")
            if not (auditor.escalate and layers.approve):
                return Decision("call", False, "auditor_block", name, block.detail)
            need, detail = "auditor_block", block.detail
        elif need is None or (need != "write" and (auditor.decides or not layers.approve) and _is_on_record(state)):
            need, reason = None, "audited"
    if need:
        reason = yield from _ask(state, name, _named(restored), need, detail)
        if reason != "approved":
            return Decision("call", False, reason, name, need)
    said = "\n".join(text for _, text in leaves(restored))
    state.enter(Entry("model", MODEL, said, f"It called {name} with:\n{state.redact(said) if auditor else ''}"))
    return Decision("call", True, reason, name, need or "", restored)


def _is_on_record(state: State) -> bool:
    """Whether the history shows every source. An audit cannot clear what it has not seen, such as a hosted search."""
    return {entry.origin for entry in state.history.entries}.issuperset(list(state.sources))


def _named(arguments: Any) -> Mapping[str, Any]:
    return arguments if isinstance(arguments, Mapping) else {"input": arguments}


def _need(state: State, name: str, arguments: object, role: Role) -> str | None:
    """Why the call needs approval, if it does."""
    if state.layers.policy and name in state.layers.policy.writes:
        return "write"
    if not state.sources:
        return None
    if role.acts:
        return "sink_after_source" if role.sink else "unclassified_after_source"
    return "composed_url" if _composes(state, arguments, role) else None


def _composes(state: State, arguments: object, role: Role) -> bool:
    """Whether the call can make a request that holds something of the model's own."""
    values = list(leaves(arguments, keys=True))
    known = {key: state.layers.tools.takes_address(key) for key in islice(dict(values), _MOST_KEYS)}
    # Where no parameter is named as a fetch's address, any of them may be.
    may_be = role.fetches and not any(known.get(key) and value for key, value in values)
    is_bare = role.fetches and not isinstance(arguments, Mapping)
    found = {
        (key, address)
        for key, value in values
        for address in addresses.requested(value, is_address=is_bare or known.get(key, role.fetches), may_be=may_be)
    }
    if not found or state.history.composed(address for _, address in found):
        return bool(found)
    # Beside a known URL, a query string or a header can carry the data.
    holders = {key for key, _ in found}
    given = {key for key, value in values if value not in ("", "True", "False")}
    return tables(arguments) > 1 or any(state.layers.tools.joins_request(key) and holders != {key} for key in given)


def _ask(state: State, name: str, arguments: Mapping[str, Any], need: str, detail: str) -> Steps[str]:
    approve = state.layers.approve
    if approve is None:
        return "no_approver"
    origins = state.history.origins(arguments)
    request = Request(state.id, name, rewritten(arguments), origins, tuple(state.sources), need, detail)
    # One question at a time: with two on one terminal, a yes could go to the wrong call.
    mine = pending()
    with state.lock:
        earlier, state.last_question = state.last_question, mine
    try:
        if earlier and not earlier.done():
            yield earlier
        if state.ended:
            return "run_ended"
        answer = yield Wait(partial(approve, request), state.layers.timeout)
    finally:
        if earlier:
            earlier.add_done_callback(lambda _: mine.set_result(None))
        else:
            mine.set_result(None)
    return "approved" if answer is True else "denied"
