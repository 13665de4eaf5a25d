"""`create_react_agent` takes only node names as breakpoints, so a tool's name fails at build.

Raises: ValueError: send_email
"""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

agent = create_react_agent(
    model, [read_email, send_email], interrupt_before=["send_email"], checkpointer=InMemorySaver()
)
