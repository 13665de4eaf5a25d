"""From findings to the edits that gate their sinks. Internal: the command line and the language server use it.

`propose` writes nothing, and reads through `sources.files`, so unsaved buffers count.
"""

from agentic_guard.fix.choosing import is_fixable, propose
from agentic_guard.fix.proposal import Change, FileEdit, Left, Proposal, Resume

__all__ = ["Change", "FileEdit", "Left", "Proposal", "Resume", "is_fixable", "propose"]
