"""A list of names in place of the map fails at build.

Raises: AttributeError: items
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on=["send_email"])
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
