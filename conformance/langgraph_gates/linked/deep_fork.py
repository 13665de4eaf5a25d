"""A forked subagent gets the parent's history, whatever the description says.

Script: read_email, task:sender, send_email
Tools: merged
"""

from deepagents import create_deep_agent

from common import model, read_email, send_email

sender = {
    "name": "sender",
    "description": "Sends mail.",
    "system_prompt": "Be brief.",
    "tools": [send_email],
    "mode": "fork",
}
agent = create_deep_agent(model, [read_email], subagents=[sender])
