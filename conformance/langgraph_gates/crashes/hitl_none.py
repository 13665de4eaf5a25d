"""`None` is neither a boolean nor a dict, and fails at build.

Raises: AttributeError: NoneType
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": None})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
