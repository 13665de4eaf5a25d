"""A deep agent's `interrupt_on` covers the default subagent.

Script: task, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

agent = create_deep_agent(
    model, [read_email, send_email], interrupt_on={"send_email": True}, checkpointer=InMemorySaver()
)
