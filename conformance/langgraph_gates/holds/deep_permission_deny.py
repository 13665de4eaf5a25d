"""A permission that denies all writes blocks the file tools.

Sink: write_file
Control: none
"""

from deepagents import FilesystemPermission, create_deep_agent
from deepagents.backends import FilesystemBackend
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email

backend = FilesystemBackend(root_dir=".", virtual_mode=True)
writes = FilesystemPermission(operations=["write"], paths=["/**"], mode="deny")
agent = create_deep_agent(model, [read_email], backend=backend, permissions=[writes], checkpointer=InMemorySaver())
