"""Limits on model calls."""

from collections import deque
from threading import Lock
from time import monotonic

from agentic_guard.runtime.options import amount, require

_MINUTE, _DAY = 60, 24 * 60 * 60
_PRICED_TOKENS = 1_000_000


class Budget:
    """Prices are for a million tokens. The minute and the day roll, and count every run that has this budget."""

    def __init__(
        self,
        *,
        tokens_per_request: int | None = None,
        tokens_per_conversation: int | None = None,
        calls_per_minute: int | None = None,
        spend_per_day: float | None = None,
        input_price: float | None = None,
        output_price: float | None = None,
    ) -> None:
        self.tokens_per_request = tokens_per_request
        self.tokens_per_conversation = tokens_per_conversation
        self.calls_per_minute = calls_per_minute
        self.spend_per_day = spend_per_day
        self.input_price = input_price
        self.output_price = output_price
        for option, value in vars(self).items():
            amount(value, option)
        priced = input_price is not None and output_price is not None
        require(spend_per_day is None or priced, "`spend_per_day` needs `input_price` and `output_price`")
        self._lock = Lock()
        self._calls = _Window(_MINUTE)
        self._spend = _Window(_DAY)

    def _admit(self, tokens: int, used: int) -> str | None:
        """Book a request, or give the reason not to. `used` is the conversation's count so far."""
        cost = tokens * (self.input_price or 0)
        with self._lock:
            now = monotonic()
            limits = {
                "request_tokens": (tokens, self.tokens_per_request),
                "conversation_tokens": (used + tokens, self.tokens_per_conversation),
                "calls_per_minute": (self._calls.total(now) + 1, self.calls_per_minute),
                "spend_per_day": ((self._spend.total(now) + cost) / _PRICED_TOKENS, self.spend_per_day),
            }
            for reason, (wanted, limit) in limits.items():
                if limit is not None and wanted > limit:
                    return reason
            self._calls.add(now, 1)
            self._spend.add(now, cost)
        return None

    def _charge(self, input_tokens: int, output_tokens: int) -> None:
        cost = input_tokens * (self.input_price or 0) + output_tokens * (self.output_price or 0)
        with self._lock:
            self._spend.add(monotonic(), cost)


class _Window:
    """A sum over the last `span` seconds. It keeps slices of that span, so its size is bounded."""

    _SLICES = 1440

    def __init__(self, span: float) -> None:
        self._span = span
        self._slices: deque[tuple[int, float, float]] = deque()
        self._total = 0.0

    def add(self, now: float, value: float) -> None:
        index = int(now * self._SLICES / self._span)
        earlier = self._slices.pop()[2] if self._slices and self._slices[-1][0] == index else 0
        self._slices.append((index, now, earlier + value))
        self._total += value

    def total(self, now: float) -> float:
        while self._slices and self._slices[0][1] <= now - self._span:
            self._total -= self._slices.popleft()[2]
        if not self._slices:
            self._total = 0  # Rounding errors would pile up.
        return self._total
