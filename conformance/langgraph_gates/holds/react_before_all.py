"""`create_react_agent` with `interrupt_before="*"` stops before every node."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

agent = create_react_agent(model, [read_email, send_email], interrupt_before="*", checkpointer=InMemorySaver())
