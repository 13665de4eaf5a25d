"""A hook for a name that no tool has never runs."""

from crewai import Agent
from crewai.hooks import before_tool_call

from common import PERSONA, read_email, send_email


@before_tool_call(tools=["Send Mail"])
def confirm(context):
    return input(f"Send {context.tool_input}? ") == "y"


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
