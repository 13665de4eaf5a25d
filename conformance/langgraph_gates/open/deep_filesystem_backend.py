"""With no permissions, the file tools of a `FilesystemBackend` write to disk.

Sink: write_file
"""

from deepagents import create_deep_agent
from deepagents.backends import FilesystemBackend
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email

backend = FilesystemBackend(root_dir=".", virtual_mode=True)
agent = create_deep_agent(model, [read_email], backend=backend, checkpointer=InMemorySaver())
