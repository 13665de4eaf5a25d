"""The guard for the OpenAI Agents SDK."""

from agentic_guard.runtime.openai_agents.runner import GuardedRunner

__all__ = ["GuardedRunner"]
