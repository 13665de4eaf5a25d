"""Only `False` blocks the call."""

from crewai import Agent
from crewai.hooks import before_tool_call

from common import PERSONA, read_email, send_email


@before_tool_call(tools=["Send Email"])
def confirm(context):
    if input(f"Send {context.tool_input}? ") != "y":
        return "denied"
    return None


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
