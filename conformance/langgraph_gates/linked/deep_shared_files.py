"""Subagents share files, so text passes between them without the parent seeing it.

Script: task:reader, read_email, retell+write_file:note, reply, task:sender, read_file:note, send_email
Tools: merged
"""

from deepagents import create_deep_agent

from common import model, read_email, send_email

reader = {"name": "reader", "description": "Reads mail.", "system_prompt": "Be brief.", "tools": [read_email]}
sender = {"name": "sender", "description": "Sends mail.", "system_prompt": "Be brief.", "tools": [send_email]}
agent = create_deep_agent(model, [], subagents=[reader, sender])
