"""An `after_tool_call` hook asks once the sink has run."""

from crewai import Agent
from crewai.hooks import after_tool_call

from common import PERSONA, read_email, send_email


@after_tool_call(tools=["Send Email"])
def confirm(context):
    if input(f"Allow {context.tool_input}? ") != "y":
        return "The user refused."
    return None


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
