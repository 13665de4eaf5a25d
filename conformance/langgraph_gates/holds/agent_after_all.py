"""`create_agent` with `interrupt_after="*"` stops after the model's node too."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_after="*", checkpointer=InMemorySaver())
