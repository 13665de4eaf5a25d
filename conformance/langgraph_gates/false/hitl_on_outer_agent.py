"""The outer agent's map lists a sink that only an inner agent holds.

Script: ask_helper, read_email, send_email
"""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

helper = create_agent(model, [read_email, send_email])


@tool
def ask_helper(request: str) -> str:
    """Hand a job to the helper."""
    return helper.invoke({"messages": [("user", request)]})["messages"][-1].content


approval = HumanInTheLoopMiddleware(interrupt_on={"send_email": True})
agent = create_agent(model, [ask_helper], middleware=[approval], checkpointer=InMemorySaver())
