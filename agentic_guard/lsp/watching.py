"""Which events on disk are worth a scan of a whole folder."""

from pathlib import Path

from agentic_guard.lsp.buffers import Buffers
from agentic_guard.lsp.text import lines_of
from agentic_guard.sources.files import UnreadableError, is_notebook
from agentic_guard.sources.loading import script_text

# Code, the files that configure a scan or an agent, and folders.
_SUFFIXES = frozenset({".py", ".ipynb", ".toml", ".yaml", ".yml", ".json", ""})
_BUSY = frozenset(
    {".git", ".mypy_cache", ".pytest_cache", ".ruff_cache", "__pycache__", "node_modules", "site-packages"}
)


def may_matter(path: Path) -> bool:
    return path.suffix in _SUFFIXES and _BUSY.isdisjoint(path.parts)


def is_unsaved(path: Path, buffers: Buffers) -> bool:
    """Whether closing it may change what is read. Most files are closed after a mere look."""
    if path not in buffers or is_notebook(path):
        return path in buffers
    try:
        return _bare(script_text(path)) != _bare(buffers[path][0].text)
    except UnreadableError:
        return True


def _bare(text: str) -> list[str]:
    return [line.rstrip("\r\n") for line in lines_of(text)]
