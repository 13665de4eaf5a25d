"""`create_agent` reads `"*"` inside a list as a node's name.

Raises: ValueError: *
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["*"], checkpointer=InMemorySaver())
