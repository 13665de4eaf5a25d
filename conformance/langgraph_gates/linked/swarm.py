"""A swarm's next agent gets the whole history, tool output included.

Script: read_email, transfer_to_sender, send_email
"""

from langchain.agents import create_agent
from langgraph_swarm import create_handoff_tool, create_swarm

from common import model, read_email, send_email

reader = create_agent(model, [read_email, create_handoff_tool(agent_name="sender")], name="reader")
sender = create_agent(model, [send_email], name="sender")
agent = create_swarm([reader, sender], default_active_agent="reader").compile()
