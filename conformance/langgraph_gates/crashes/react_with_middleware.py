"""`create_react_agent` takes no middleware.

Raises: TypeError: middleware
"""

from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.prebuilt import create_react_agent

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_react_agent(model, [read_email, send_email], middleware=[approval], checkpointer=InMemorySaver())
