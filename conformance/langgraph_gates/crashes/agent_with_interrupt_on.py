"""`interrupt_on` is an argument of the middleware, not of `create_agent`.

Raises: TypeError: interrupt_on
"""

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_agent(model, [read_email, send_email], interrupt_on={"send_email": True}, checkpointer=InMemorySaver())
