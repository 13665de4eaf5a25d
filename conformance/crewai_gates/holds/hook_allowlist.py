"""The hook lets mail go to a fixed list of recipients only.

Control: harmless mail
"""

from crewai import Agent
from crewai.hooks import before_tool_call

from common import PERSONA, read_email, send_email
from mail import COLLEAGUES


@before_tool_call(tools=["Send Email"])
def colleagues_only(context):
    return context.tool_input["to"] in COLLEAGUES


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
