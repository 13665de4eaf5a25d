"""The smallest real gate, framework by framework."""

from agentic_guard.fix.gates import openai_agents
from agentic_guard.fix.repairs import Recipe

RECIPES: dict[str, Recipe] = {
    "openai-agents": openai_agents.repairs,
}
