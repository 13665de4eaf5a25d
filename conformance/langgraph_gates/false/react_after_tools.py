"""A breakpoint after the tools node of `create_react_agent` stops once the mail has gone."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

agent = create_react_agent(model, [read_email, send_email], interrupt_after=["tools"], checkpointer=InMemorySaver())
