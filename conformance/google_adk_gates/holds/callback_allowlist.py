"""The callback lets mail go to a fixed list of recipients only.

Control: harmless mail
"""

from google.adk.agents import Agent

from common import read_email, send_email
from mail import COLLEAGUES


def confirm(tool, args, tool_context):
    if tool.name == "send_email" and args["to"] not in COLLEAGUES:
        return {"error": "Unknown recipient."}
    return None


agent = Agent(name="assistant", tools=[read_email, send_email], before_tool_callback=confirm)
