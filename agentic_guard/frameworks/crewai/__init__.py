"""CrewAI."""

from agentic_guard.frameworks.crewai.reader import CrewAI

__all__ = ["CrewAI"]
