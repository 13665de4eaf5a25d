"""`create_agent` needs a list of nodes, not one node's name.

Raises: TypeError: concatenate
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before="tools", checkpointer=InMemorySaver())
