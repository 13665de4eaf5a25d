"""A breakpoint after the tools node of `create_agent` stops once the mail has gone."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_after=["tools"], checkpointer=InMemorySaver())
