"""An ordinary exception in a hook is swallowed."""

from crewai import Agent
from crewai.hooks import before_tool_call

from common import PERSONA, read_email, send_email


@before_tool_call(tools=["Send Email"])
def confirm(context):
    if input(f"Send {context.tool_input}? ") != "y":
        raise PermissionError("The user refused.")


agent = Agent(role="clerk", tools=[read_email, send_email], **PERSONA)
