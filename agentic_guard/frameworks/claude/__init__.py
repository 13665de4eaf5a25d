"""The Claude Agent SDK."""

from agentic_guard.frameworks.claude.reader import Claude

__all__ = ["Claude"]
