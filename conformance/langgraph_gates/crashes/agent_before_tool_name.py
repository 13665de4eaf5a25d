"""`create_agent` takes only node names as breakpoints, so a tool's name fails at build.

Raises: ValueError: send_email
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["send_email"], checkpointer=InMemorySaver())
