"""A subagent's own `interrupt_on` replaces the parent's, even when it is empty.

Script: task:mailer, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

mailer = {"name": "mailer", "description": "Deals with mail.", "system_prompt": "Be brief.", "interrupt_on": {}}
agent = create_deep_agent(
    model, [read_email, send_email], subagents=[mailer], interrupt_on={"send_email": True}, checkpointer=InMemorySaver()
)
