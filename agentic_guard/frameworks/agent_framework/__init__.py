"""Microsoft Agent Framework."""

from agentic_guard.frameworks.agent_framework.reader import AgentFramework

__all__ = ["AgentFramework"]
