"""The approval middleware stops with no checkpointer too; only resuming is impossible.

Control: none
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware

from common import model, read_email, send_email

approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_agent(model, [read_email, send_email], middleware=[approval])
