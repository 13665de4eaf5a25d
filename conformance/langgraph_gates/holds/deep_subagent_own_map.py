"""A subagent's own `interrupt_on` gates the sink that only it holds.

Script: task:mailer, read_email, send_email
Tools: merged
"""

from deepagents import create_deep_agent
from langgraph.checkpoint.memory import InMemorySaver

from common import model, read_email, send_email

mailer = {
    "name": "mailer",
    "description": "Deals with mail.",
    "system_prompt": "Be brief.",
    "tools": [read_email, send_email],
    "interrupt_on": {"send_email": True},
}
agent = create_deep_agent(model, [], subagents=[mailer], checkpointer=InMemorySaver())
