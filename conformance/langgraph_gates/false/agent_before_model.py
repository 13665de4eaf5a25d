"""A breakpoint before the model's node of `create_agent` is not between the request and the tool."""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_before=["model"], checkpointer=InMemorySaver())
