"""Files to modules: which files to scan, their syntax trees, and what their imports mean. Nothing is ever run."""

from agentic_guard.sources.discovery import Discovery, discover
from agentic_guard.sources.planning import Group, Plan, plan
from agentic_guard.sources.project import Project
from agentic_guard.sources.raw_notebook import RawNotebook
from agentic_guard.sources.unit import Source, Unit

__all__ = ["Discovery", "Group", "Plan", "Project", "RawNotebook", "Source", "Unit", "discover", "plan"]
