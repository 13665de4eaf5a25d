"""`create_agent` stops before every tool call at a breakpoint on its tools node."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["tools"], checkpointer=InMemorySaver())
