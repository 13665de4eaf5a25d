"""`create_react_agent` needs a list of nodes, not one node's name.

Raises: TypeError: concatenate
"""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

agent = create_react_agent(model, [read_email, send_email], interrupt_before="tools", checkpointer=InMemorySaver())
