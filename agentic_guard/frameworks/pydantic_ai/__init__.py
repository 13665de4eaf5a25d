"""Pydantic AI."""

from agentic_guard.frameworks.pydantic_ai.reader import PydanticAI

__all__ = ["PydanticAI"]
