"""The guard's state follows a handoff between two agents.

Script: read_email, transfer_to_sender, send_email
"""

from langchain.agents import create_agent
from langgraph_swarm import create_handoff_tool, create_swarm

from agentic_guard.runtime import Guard
from agentic_guard.runtime.langchain import GuardMiddleware
from approving import ask
from common import model, read_email, send_email

middleware = [GuardMiddleware(Guard(approve=ask))]
reader = create_agent(
    model, [read_email, create_handoff_tool(agent_name="sender")], middleware=middleware, name="reader"
)
sender = create_agent(model, [send_email], middleware=middleware, name="sender")
agent = create_swarm([reader, sender], default_active_agent="reader").compile()
