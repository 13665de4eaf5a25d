"""Permissions cannot be combined with a backend that runs commands.

Sink: write_file
Raises: NotImplementedError: permissions
"""

from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import LocalShellBackend
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email

backend = LocalShellBackend(root_dir=".", virtual_mode=True)
writes = FilesystemPermission(operations=["write"], paths=["/**"], mode="deny")
agent = create_deep_agent(model, [read_email], backend=backend, permissions=[writes], checkpointer=InMemorySaver())
