"""Google's Agent Development Kit."""

from agentic_guard.frameworks.adk.reader import Adk

__all__ = ["Adk"]
