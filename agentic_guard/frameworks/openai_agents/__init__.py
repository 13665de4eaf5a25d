"""The OpenAI Agents SDK."""

from agentic_guard.frameworks.openai_agents.reader import OpenAIAgents

__all__ = ["OpenAIAgents"]
