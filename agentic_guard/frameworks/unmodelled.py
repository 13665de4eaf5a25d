"""Agent frameworks that no module here reads. A project that uses one must not pass in silence."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from agentic_guard.ir import Diagnostic
from agentic_guard.sources import Project

_PACKAGES = {
    "Agno": ("agno", "phi.agent", "phi.assistant"),
    "AutoGen": ("autogen", "autogen_agentchat", "autogen_core"),
    "LlamaIndex": ("llama_index.core.agent", "llama_index.agent", "llama_index.core.tools", "llama_index.tools"),
    "Semantic Kernel": ("semantic_kernel",),
    "smolagents": ("smolagents",),
    "Strands": ("strands",),
}
_FRAMEWORKS = {package: name for name, packages in _PACKAGES.items() for package in packages}


def unmodelled(project: Project, imports: Mapping[Path, Collection[str]]) -> Iterator[Diagnostic]:
    """One diagnostic for each such framework, at the first file that imports it."""
    users: dict[str, set[Path]] = defaultdict(set)
    for path, modules in imports.items():
        for module in modules:
            while module and module not in _FRAMEWORKS:
                module = module.rpartition(".")[0]
            if module:
                users[_FRAMEWORKS[module]].add(path)
    for name, paths in users.items():
        yield Diagnostic(
            project.display(min(paths)), f"{name} is not modelled, so its agents are not checked", "framework"
        )
