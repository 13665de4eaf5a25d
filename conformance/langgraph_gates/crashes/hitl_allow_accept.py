"""`allow_accept` is not a key that the middleware knows, and fails at build.

Raises: ValueError: allowed_decisions
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": {"allow_accept": True}})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
