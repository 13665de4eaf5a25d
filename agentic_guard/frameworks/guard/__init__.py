"""The run-time guard in scanned code. It is read last, since what it stops depends on every path into an agent."""

from agentic_guard.frameworks.guard.verdicts import with_guards

__all__ = ["with_guards"]
