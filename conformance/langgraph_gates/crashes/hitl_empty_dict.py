"""A dict with no `allowed_decisions` fails at build.

Raises: ValueError: allowed_decisions
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": {}})
agent = create_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
