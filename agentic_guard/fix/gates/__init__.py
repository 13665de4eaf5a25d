"""The smallest real gate, framework by framework."""

from agentic_guard.fix.gates import adk, agent_framework, langchain, openai_agents, pydantic_ai
from agentic_guard.fix.repairs import Recipe

RECIPES: dict[str, Recipe] = {
    "agent-framework": agent_framework.repairs,
    "google-adk": adk.repairs,
    "langgraph": langchain.repairs,
    "openai-agents": openai_agents.repairs,
    "pydantic-ai": pydantic_ai.repairs,
}
