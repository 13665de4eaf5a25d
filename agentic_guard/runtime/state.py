"""All that a guard is set up with, and all that it knows of one conversation."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from uuid import uuid4

from agentic_guard.runtime.auditor import Auditor
from agentic_guard.runtime.budget import Budget
from agentic_guard.runtime.decisions import Decision, Refused, Request, logged
from agentic_guard.runtime.history import Entry, History
from agentic_guard.runtime.options import amount
from agentic_guard.runtime.placeholders import Placeholders
from agentic_guard.runtime.policy import Policy
from agentic_guard.runtime.scout import Scout
from agentic_guard.runtime.screens import Screens
from agentic_guard.runtime.tools import Tools
from agentic_guard.taxonomy.roles import Role


@dataclass(frozen=True, slots=True, eq=False)
class Layers:
    approve: Callable[[Request], object] | None
    policy: Policy | None
    budget: Budget | None
    screens: Screens | None
    scout: Scout | None
    auditor: Auditor | None
    tools: Tools
    trusted: frozenset[str]
    timeout: float | None


@dataclass(slots=True, eq=False)
class State:
    layers: Layers
    id: str = field(default_factory=lambda: uuid4().hex)
    history: History = field(default_factory=History)
    placeholders: Placeholders = field(default_factory=Placeholders)
    decisions: list[Decision] = field(default_factory=list)
    sources: dict[str, None] = field(default_factory=dict)
    """What has brought in outside text. Nothing is ever taken out."""
    descriptions: dict[str, str] = field(default_factory=dict)
    calls: Counter[str] = field(default_factory=Counter)
    """Of the tools that have a cap: the calls that ran, and those being checked."""
    refusals: int = 0
    tokens: int = 0
    views: dict[str, str] = field(default_factory=dict)
    """What the model may see of each of the user's messages."""
    dropped: set[str] = field(default_factory=set)
    """Results that the model has seen, and must not see again."""
    seen: set[bytes] = field(default_factory=set)
    """Digests of the messages that an adapter has accounted for."""
    paused: dict[tuple[str, ...], list[int]] = field(default_factory=dict)
    """For the calls of a node that has paused, the positions of those that were put to the approver."""
    last_question: Future[None] | None = None
    lock: Lock = field(default_factory=Lock)
    catching_up: Lock = field(default_factory=Lock)

    @property
    def ended(self) -> bool:
        policy = self.layers.policy
        return policy is not None and policy.max_refusals is not None and self.refusals >= policy.max_refusals

    def role(self, name: str) -> Role:
        role = self.layers.tools.role(name, self.descriptions.get(name, ""))
        return role._replace(source=False) if name in self.layers.trusted else role

    def redact(self, text: str) -> str:
        screens = self.layers.screens
        return self.placeholders.redact(text) if screens and screens.redact else text

    def restore(self, text: str) -> str:
        screens = self.layers.screens
        return self.placeholders.restore(text) if screens and screens.redact else text

    def enter(self, entry: Entry, *, is_source: bool = False) -> Entry:
        if is_source:
            self.sources[entry.origin] = None
        self.history.entries.append(entry)
        return entry

    def record(self, decision: Decision) -> Decision:
        screens = self.layers.screens
        self.decisions.append(logged(self.id, decision, screens.secrets if screens else ()))
        return decision

    def refuse(self, decision: Decision) -> Decision:
        with self.lock:
            self.refusals += 1
        return self.record(decision)

    def withdraw(self, decision: Decision) -> None:
        """Stop counting a call whose decision will not be acted on."""
        with self.lock:
            if not decision.allowed:
                self.refusals -= 1
            elif decision.tool in self.calls:
                self.calls[decision.tool] -= 1

    def check_model_call(self, tokens: int) -> Decision:
        amount(tokens, "tokens", optional=False)
        budget = self.layers.budget
        with self.lock:
            reason = "run_ended" if self.ended else budget._admit(tokens, self.tokens) if budget else None
            self.tokens += 0 if reason else tokens
        decision = self.record(Decision("model_call", not reason, reason or "within_budget"))
        if reason:
            raise Refused(decision)
        return decision

    def charge(self, input_tokens: int, output_tokens: int) -> None:
        amount(input_tokens, "input_tokens", optional=False)
        amount(output_tokens, "output_tokens", optional=False)
        with self.lock:
            self.tokens += input_tokens + output_tokens
        if self.layers.budget:
            self.layers.budget._charge(input_tokens, output_tokens)

    def stamp(self) -> dict[str, Any]:
        """What must outlive this object, for a framework to store. It holds none of the conversation's text."""
        with self.lock:
            counts = {"calls": dict(self.calls), "refusals": self.refusals, "tokens": self.tokens}
        return {"run": self.id, "sources": list(self.sources), **counts}

    def inherit(self, stamp: Mapping[str, Any]) -> None:
        """Carry on from an earlier run. This can only make the guard stricter."""
        if stamp["run"] != self.id:
            with self.lock:
                self.sources.update(dict.fromkeys(stamp["sources"]))
                self.calls |= Counter(stamp["calls"])
                self.refusals = max(self.refusals, stamp["refusals"])
                self.tokens = max(self.tokens, stamp["tokens"])
