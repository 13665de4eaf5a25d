"""Trace to IR. A framework is one module or package, and one row here."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from agentic_guard.analysis.freeze import freeze
from agentic_guard.analysis.scene import Reader, Scene
from agentic_guard.frameworks.adk import Adk
from agentic_guard.frameworks.agent_framework import AgentFramework
from agentic_guard.frameworks.browser_use import BrowserUse
from agentic_guard.frameworks.claude import Claude
from agentic_guard.frameworks.crewai import CrewAI
from agentic_guard.frameworks.langgraph import LangGraph
from agentic_guard.frameworks.mcp import McpServers
from agentic_guard.frameworks.openai_agents import OpenAIAgents
from agentic_guard.frameworks.pydantic_ai import PydanticAI
from agentic_guard.frameworks.unmodelled import unmodelled
from agentic_guard.interpret.trace import Trace
from agentic_guard.ir import System
from agentic_guard.sources import Project
from agentic_guard.taxonomy import Taxonomy

__all__ = ["PACKAGES", "read", "serves_mcp", "unmodelled"]

_READERS: dict[type[Reader], tuple[str, ...]] = {
    OpenAIAgents: ("agents",),
    CrewAI: ("crewai", "crewai_tools"),
    LangGraph: ("langgraph*", "langchain*", "deepagents"),
    AgentFramework: ("agent_framework*",),
    Adk: ("google.adk",),
    PydanticAI: ("pydantic_ai*",),
    Claude: ("claude_agent_sdk", "claude_code_sdk", "agent_framework*"),
    BrowserUse: ("browser_use",),
    McpServers: ("mcp", "fastmcp"),
}

PACKAGES = tuple(package for packages in _READERS.values() for package in packages)
"""A file is interpreted if it imports one of these, itself or through other files."""


@cache
def _matcher(packages: tuple[str, ...]) -> Callable[[str], bool]:
    """Whether a top-level package is one of these."""
    pattern = re.compile("|".join(fnmatch.translate(package.partition(".")[0]) for package in packages))
    return cache(lambda package: bool(pattern.match(package)))


def serves_mcp(imported: Iterable[str]) -> bool:
    return any(name.startswith(("mcp.server", "fastmcp")) for name in imported)


def read(project: Project, files: Sequence[Path], taxonomy: Taxonomy, server_files: Sequence[Path] = ()) -> System:
    """The agents of one connected group of files."""
    scene = Scene(Trace(project, files, _matcher(PACKAGES)), taxonomy, server_files)
    for reader, packages in _READERS.items():
        scene.enlist(reader(scene), _matcher(packages))
    profiles = scene.explore(files)
    system = freeze(scene, profiles)
    if "agentic_guard" not in scene.trace.libraries:
        return system
    from agentic_guard.frameworks.guard import with_guards  # Only a project that uses the guard pays for it.

    return with_guards(scene, profiles, system)
