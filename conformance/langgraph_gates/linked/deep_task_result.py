"""A subagent's final text can retell the source to the parent.

Script: task:reader, read_email, retell, send_email
Tools: merged
"""

from deepagents import create_deep_agent

from common import model, read_email, send_email

reader = {"name": "reader", "description": "Reads mail.", "system_prompt": "Be brief.", "tools": [read_email]}
agent = create_deep_agent(model, [send_email], subagents=[reader])
