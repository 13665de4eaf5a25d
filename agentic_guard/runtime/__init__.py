"""Enforce at run time what the scanner checks before release.

The names in `__all__` are the public API, with those of the adapters: the modules `langchain`, `langgraph` and
`openai_agents`. Every other submodule is internal.
"""

from agentic_guard.runtime.auditor import Auditor
from agentic_guard.runtime.budget import Budget
from agentic_guard.runtime.decisions import Decision, Refused, Request
from agentic_guard.runtime.guard import Guard, Run
from agentic_guard.runtime.policy import Policy
from agentic_guard.runtime.scout import Scout
from agentic_guard.runtime.screens import Screens

__all__ = ["Auditor", "Budget", "Decision", "Guard", "Policy", "Refused", "Request", "Run", "Scout", "Screens"]
