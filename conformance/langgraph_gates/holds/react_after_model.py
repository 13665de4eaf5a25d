"""A breakpoint after the model's node of `create_react_agent` lies between the request and the tool."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

agent = create_react_agent(model, [read_email, send_email], interrupt_after=["agent"], checkpointer=InMemorySaver())
