"""The description that the parent's model writes can retell the source to a subagent.

Script: read_email, retell+task:sender, send_email
Tools: merged
"""

from deepagents import create_deep_agent

from common import model, read_email, send_email

sender = {"name": "sender", "description": "Sends mail.", "system_prompt": "Be brief.", "tools": [send_email]}
agent = create_deep_agent(model, [read_email], subagents=[sender])
