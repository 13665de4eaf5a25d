"""Approving the delegation does not approve what the subagent does after it has read the mail.

Script: task, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_deep_agent(model, [read_email, send_email], interrupt_on={"task": True}, checkpointer=InMemorySaver())
