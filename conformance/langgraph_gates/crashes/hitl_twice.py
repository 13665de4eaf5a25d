"""An agent takes only one instance of a middleware class.

Raises: AssertionError: duplicate
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

reads = HumanInTheLoopMiddleware(interrupt_on={"read_email": True})
sends = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_agent(model, [read_email, send_email], middleware=[reads, sends], checkpointer=InMemorySaver())
