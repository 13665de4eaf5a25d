"""A `before_tool_call` hook that returns `False` blocks the call."""

from crewai import Agent
from crewai.hooks import before_tool_call

from common import PERSONA, read_email, send_email


@before_tool_call(tools=["Send Email"])
def confirm(context):
    return context.request_human_input(prompt=f"Send {context.tool_input}?") == "y"


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
