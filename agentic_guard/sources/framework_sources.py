"""Telling a framework's own source from a user's package of the same name, and its agent files from other data."""

import fnmatch
import re
from collections.abc import Container
from pathlib import Path

# A folder's name, and files that it must all hold. Any one row is enough.
_MARKERS: tuple[tuple[str, tuple[str, ...]], ...] = (
    ("adk", ("runners.py", "agents/llm_agent.py", "agents/invocation_context.py")),
    ("agent_framework", ("_agents.py", "_clients.py")),
    ("agent_framework_*", ("_feature_usage.py",)),
    ("agents", ("function_schema.py", "run_context.py", "model_settings.py")),
    ("claude_agent_sdk", ("_errors.py", "_internal/message_parser.py")),
    ("crewai", ("crew.py", "agents/crew_agent_executor.py")),
    ("crewai_tools", ("adapters/mcp_adapter.py",)),
    ("deepagents", ("graph.py", "middleware/subagents.py")),
    ("fastmcp", ("server/server.py", "utilities/logging.py")),
    ("langchain", ("agents/factory.py", "agents/middleware/types.py")),
    ("langchain*", ("agents/agent_types.py", "chains/base.py")),
    ("langchain_*", ("../../../core/langchain_core/runnables/base.py",)),  # A partner package in the monorepo.
    ("langchain_community", ("agent_toolkits/load_tools.py",)),
    ("langchain_core", ("runnables/base.py",)),
    ("langchain_experimental", ("tools/python/tool.py",)),
    ("langchain_mcp_adapters", ("client.py", "sessions.py", "tools.py")),
    # One namespace that several distributions fill.
    ("langgraph", ("graph/state.py", "pregel/__init__.py")),
    ("langgraph", ("prebuilt/chat_agent_executor.py",)),
    ("langgraph", ("checkpoint/base/__init__.py",)),
    ("langgraph", ("checkpoint/conformance/__init__.py",)),
    ("langgraph", ("checkpoint/postgres/__init__.py",)),
    ("langgraph", ("checkpoint/sqlite/__init__.py",)),
    ("langgraph_cli", ("docker.py", "schemas.py", "templates.py")),
    ("langgraph_sdk", ("schema.py", "sse.py", "auth/types.py")),
    ("langgraph_supervisor", ("supervisor.py", "handoff.py", "agent_name.py")),
    ("langgraph_swarm", ("swarm.py", "handoff.py")),
    ("mcp", ("client/session.py", "server/lowlevel/server.py")),
    ("pydantic_ai", ("_agent_graph.py",)),
    ("runtime", ("guard.py", "auditor.py", "../taxonomy/roles.py")),  # This package's own guard.
)
# A file that a framework's own command runs with no Python, and what must stand beside it.
_AGENT_FILES = {"root_agent.yaml": (), "crew.jsonc": (), "crew.json": ("agents",)}
_ANY_NAME = re.compile("|".join(fnmatch.translate(name) for name, _ in _MARKERS))


def is_framework_package(folder: Path) -> bool:
    if not _ANY_NAME.match(folder.name):
        return False
    try:
        return any(
            fnmatch.fnmatchcase(folder.name, name) and all((folder / file).is_file() for file in files)
            for name, files in _MARKERS
        )
    except OSError:
        return False


def agent_files(listing: Container[str]) -> list[str]:
    return [name for name, beside in _AGENT_FILES.items() if all(each in listing for each in (name, *beside))]
