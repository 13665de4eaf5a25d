"""Agent frameworks and agent files that no module here reads. A project that has one must not pass in silence."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from agentic_guard.analysis.drafts import Draft, Profile
from agentic_guard.ir import Diagnostic, Step
from agentic_guard.sources import Project

_PACKAGES = {
    "Agno": ("agno", "phi.agent", "phi.assistant"),
    "AutoGen": ("autogen", "autogen_agentchat", "autogen_core", "autogen_ext"),
    "LlamaIndex": ("llama_index.core.agent", "llama_index.agent", "llama_index.core.tools", "llama_index.tools"),
    "Semantic Kernel": ("semantic_kernel",),
    "smolagents": ("smolagents",),
    "Strands": ("strands", "strands_tools"),
}
_FRAMEWORKS = {package: name for name, packages in _PACKAGES.items() for package in packages}


def unmodelled(project: Project, imports: Mapping[Path, Collection[str]]) -> Iterator[Diagnostic]:
    """One diagnostic for each, at the first file that imports it."""
    users: dict[str, set[Path]] = defaultdict(set)
    for path, modules in imports.items():
        for module in modules:
            while module and module not in _FRAMEWORKS:
                module = module.rpartition(".")[0]
            if module:
                users[_FRAMEWORKS[module]].add(path)
    for name, paths in users.items():
        message = f"{name} is not modelled, so its agents are not checked"
        yield Diagnostic(project.display(min(paths)), message, "framework", subject=name)


def unread(draft: Draft, profile: Profile) -> None:
    """Describes an agent that a library builds from a definition of its own format."""
    profile.unresolved.append(Step(draft.call.site.location, f"the definition that `{draft.call.leaf}` reads"))
